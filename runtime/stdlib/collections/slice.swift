// slice.swift: the slices and indices that any collection has unless it supplies its own.

struct Slice<Base: Collection>: Collection {
    typealias Element = Base.Element
    typealias Index = Base.Index
    typealias Iterator = IndexingIterator<Slice<Base>>
    typealias SubSequence = Slice<Base>
    typealias Indices = Base.Indices
    var _base: Base
    var _bounds: Range<Base.Index>

    init(base: Base, bounds: Range<Base.Index>) {
        _base = base
        _bounds = bounds
    }

    var base: Base { return _base }
    var startIndex: Base.Index { return _bounds.lowerBound }
    var endIndex: Base.Index { return _bounds.upperBound }
    var indices: Base.Indices { return _base.indices[_bounds] }

    subscript(position: Base.Index) -> Base.Element {
        _trapIf(!_bounds.contains(position), "Index out of range")
        return _base[position]
    }

    subscript(bounds: Range<Base.Index>) -> Slice<Base> {
        _checkBounds(bounds)
        return Slice<Base>(base: _base, bounds: bounds)
    }

    func index(after i: Base.Index) -> Base.Index { return _base.index(after: i) }
    func index(_ i: Base.Index, offsetBy distance: Int) -> Base.Index { return _base.index(i, offsetBy: distance) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { return _base.distance(from: start, to: end) }

    func index(_ i: Base.Index, offsetBy distance: Int, limitedBy limit: Base.Index) -> Base.Index? {
        return _base.index(i, offsetBy: distance, limitedBy: limit)
    }

    func _next(_ position: inout Base.Index) -> Base.Element? {
        if position == _bounds.upperBound { return nil }
        return _base._next(&position)
    }
}

extension Slice: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { return _base.index(before: i) }
}

extension Slice: RandomAccessCollection where Base: RandomAccessCollection {}

extension Slice: MutableCollection where Base: MutableCollection {
    subscript(position: Base.Index) -> Base.Element {
        get {
            _trapIf(!_bounds.contains(position), "Index out of range")
            return _base[position]
        }
        set {
            _trapIf(!_bounds.contains(position), "Index out of range")
            _base[position] = newValue
        }
    }

    subscript(bounds: Range<Base.Index>) -> Slice<Base> {
        get {
            _checkBounds(bounds)
            return Slice<Base>(base: _base, bounds: bounds)
        }
        set { _overwrite(bounds, with: newValue) }
    }
}

extension Slice: RangeReplaceableCollection where Base: RangeReplaceableCollection {
    init() {
        let empty: Base = Base()
        self.init(base: empty, bounds: empty.startIndex..<empty.endIndex)
    }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Base.Index>, with elements: C)
    where C.Element == Base.Element {
        _checkBounds(bounds)
        let offset: Int = _base.distance(from: _base.startIndex, to: startIndex)
        let length: Int = count - distance(from: bounds.lowerBound, to: bounds.upperBound) + elements.count
        _base.replaceSubrange(bounds, with: elements)
        let start: Base.Index = _base.index(_base.startIndex, offsetBy: offset)
        _bounds = start..<_base.index(start, offsetBy: length)
    }
}

struct DefaultIndices<Elements: Collection>: Collection {
    typealias Element = Elements.Index
    typealias Index = Elements.Index
    typealias Iterator = IndexingIterator<DefaultIndices<Elements>>
    typealias SubSequence = DefaultIndices<Elements>
    typealias Indices = DefaultIndices<Elements>
    let _elements: Elements
    let startIndex: Elements.Index
    let endIndex: Elements.Index

    var indices: DefaultIndices<Elements> { return self }
    subscript(position: Elements.Index) -> Elements.Index { return position }

    subscript(bounds: Range<Elements.Index>) -> DefaultIndices<Elements> {
        return DefaultIndices<Elements>(_elements: _elements, startIndex: bounds.lowerBound, endIndex: bounds.upperBound)
    }

    func index(after i: Elements.Index) -> Elements.Index { return _elements.index(after: i) }

    func index(_ i: Elements.Index, offsetBy distance: Int) -> Elements.Index {
        return _elements.index(i, offsetBy: distance)
    }

    func index(_ i: Elements.Index, offsetBy distance: Int, limitedBy limit: Elements.Index) -> Elements.Index? {
        return _elements.index(i, offsetBy: distance, limitedBy: limit)
    }

    func distance(from start: Elements.Index, to end: Elements.Index) -> Int {
        return _elements.distance(from: start, to: end)
    }
}

extension DefaultIndices: BidirectionalCollection where Elements: BidirectionalCollection {
    func index(before i: Elements.Index) -> Elements.Index { return _elements.index(before: i) }
}

extension DefaultIndices: RandomAccessCollection where Elements: RandomAccessCollection {}
