// collection.swift: sequences with indices, and how indices move.

protocol Collection<Element>: Sequence {
    associatedtype Index: Comparable
    associatedtype Iterator = IndexingIterator<Self>
    associatedtype SubSequence: Collection = Slice<Self>
    where SubSequence.Index == Index, SubSequence.Element == Element, SubSequence.SubSequence == SubSequence
    associatedtype Indices: Collection = DefaultIndices<Self>
    where Indices.Element == Index, Indices.Index == Index, Indices.SubSequence == Indices

    var startIndex: Index { get }
    var endIndex: Index { get }
    subscript(position: Index) -> Element { get }
    subscript(bounds: Range<Index>) -> SubSequence { get }
    var indices: Indices { get }
    var isEmpty: Bool { get }
    var count: Int { get }
    func index(after i: Index) -> Index
    func index(_ i: Index, offsetBy distance: Int) -> Index
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
    func distance(from start: Index, to end: Index) -> Int
    /// One step of iteration, in which a collection may skip the checks that its public members make.
    func _next(_ position: inout Index) -> Element?
}

protocol BidirectionalCollection<Element>: Collection
where SubSequence: BidirectionalCollection, Indices: BidirectionalCollection {
    func index(before i: Index) -> Index
    // Stated again, since a type that is only sometimes bidirectional meets Collection's with members that go forward.
    func index(_ i: Index, offsetBy distance: Int) -> Index
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index?
    func distance(from start: Index, to end: Index) -> Int
    func _previous(_ position: inout Index) -> Element?
}

protocol RandomAccessCollection<Element>: BidirectionalCollection
where SubSequence: RandomAccessCollection, Indices: RandomAccessCollection {}

struct IndexingIterator<Elements: Collection>: IteratorProtocol, Sequence {
    typealias Element = Elements.Element
    typealias Iterator = IndexingIterator<Elements>
    let _elements: Elements
    var _position: Elements.Index

    @_transparent init(_elements: Elements) {
        self._elements = _elements
        _position = _elements.startIndex
    }

    @_transparent mutating func next() -> Elements.Element? { return _elements._next(&_position) }
}

extension Collection where Iterator == IndexingIterator<Self> {
    @_transparent func makeIterator() -> IndexingIterator<Self> { return IndexingIterator<Self>(_elements: self) }
}

extension Collection where SubSequence == Slice<Self> {
    subscript(bounds: Range<Index>) -> Slice<Self> {
        _checkBounds(bounds)
        return Slice<Self>(base: self, bounds: bounds)
    }
}

extension Collection where Indices == DefaultIndices<Self> {
    var indices: DefaultIndices<Self> {
        return DefaultIndices<Self>(_elements: self, startIndex: startIndex, endIndex: endIndex)
    }
}

extension Collection {
    var isEmpty: Bool { return startIndex == endIndex }
    var count: Int { return distance(from: startIndex, to: endIndex) }
    var underestimatedCount: Int { return count }

    func _next(_ position: inout Index) -> Element? {
        if position == endIndex { return nil }
        let element: Element = self[position]
        position = index(after: position)
        return element
    }

    func _checkBounds(_ bounds: Range<Index>) {
        _trapIf(bounds.lowerBound < startIndex || bounds.upperBound > endIndex, "Range is out of bounds")
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index { return _index(i, forward: distance) }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        return _index(i, forward: distance, limit: limit)
    }

    func distance(from start: Index, to end: Index) -> Int {
        _trapIf(end < start, "Only BidirectionalCollections can have end come before start")
        return _steps(from: start, to: end)
    }

    func _index(_ i: Index, forward distance: Int) -> Index {
        _trapIf(distance < 0, "Only BidirectionalCollections can be advanced by a negative amount")
        var position: Index = i
        for _ in 0..<distance { position = index(after: position) }
        return position
    }

    func _index(_ i: Index, forward distance: Int, limit: Index) -> Index? {
        _trapIf(distance < 0, "Only BidirectionalCollections can be advanced by a negative amount")
        var position: Index = i
        for _ in 0..<distance {
            if position == limit { return nil }
            position = index(after: position)
        }
        return position
    }

    /// For a collection that measures and moves in constant time.
    func _index(_ i: Index, jumping distance: Int, limit: Index) -> Index? {
        let room: Int = self.distance(from: i, to: limit)
        if distance > 0 ? room >= 0 && room < distance : room <= 0 && room > distance { return nil }
        return index(i, offsetBy: distance)
    }

    func _steps(from start: Index, to end: Index) -> Int {
        var position: Index = start
        var steps: Int = 0
        while position != end {
            position = index(after: position)
            steps &+= 1
        }
        return steps
    }

    func formIndex(after i: inout Index) { i = index(after: i) }
    func formIndex(_ i: inout Index, offsetBy distance: Int) { i = index(i, offsetBy: distance) }

    func formIndex(_ i: inout Index, offsetBy distance: Int, limitedBy limit: Index) -> Bool {
        let moved: Index? = index(i, offsetBy: distance, limitedBy: limit)
        i = moved ?? limit
        return !moved._isNil
    }
}

extension BidirectionalCollection {
    func _previous(_ position: inout Index) -> Element? {
        if position == startIndex { return nil }
        position = index(before: position)
        return self[position]
    }

    func formIndex(before i: inout Index) { i = index(before: i) }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        return distance < 0 ? _index(i, backward: -distance) : _index(i, forward: distance)
    }

    func _index(_ i: Index, backward distance: Int) -> Index {
        var position: Index = i
        for _ in 0..<distance { position = index(before: position) }
        return position
    }

    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        if distance >= 0 { return _index(i, forward: distance, limit: limit) }
        var position: Index = i
        for _ in distance..<0 {
            if position == limit { return nil }
            position = index(before: position)
        }
        return position
    }

    func distance(from start: Index, to end: Index) -> Int {
        return end < start ? -_steps(from: end, to: start) : _steps(from: start, to: end)
    }
}

extension RandomAccessCollection {
    func index(_ i: Index, offsetBy distance: Int, limitedBy limit: Index) -> Index? {
        return _index(i, jumping: distance, limit: limit)
    }
}

extension RandomAccessCollection where Index: Strideable, Index.Stride == Int, Indices == Range<Index> {
    @_transparent var indices: Range<Index> { return Range<Index>(_unchecked: startIndex, endIndex) }
    func index(after i: Index) -> Index { return i.advanced(by: 1) }
    func index(before i: Index) -> Index { return i.advanced(by: -1) }
    func index(_ i: Index, offsetBy distance: Int) -> Index { return i.advanced(by: distance) }
    func distance(from start: Index, to end: Index) -> Int { return start.distance(to: end) }
}
