// erasers.swift: iterators, sequences and collections that hide their type behind closures.

struct AnyIterator<Element>: IteratorProtocol, Sequence {
    typealias Iterator = AnyIterator<Element>
    let _step: () -> Element?

    init(_ body: @escaping () -> Element?) { _step = body }

    init<I: IteratorProtocol>(_ base: I) where I.Element == Element {
        var iterator: I = base
        _step = { () -> Element? in iterator.next() }
    }

    func next() -> Element? { return _step() }
}

struct AnySequence<Element>: Sequence {
    typealias Iterator = AnyIterator<Element>
    let _start: () -> AnyIterator<Element>

    init<S: Sequence>(_ base: S) where S.Element == Element {
        _start = { () -> AnyIterator<Element> in AnyIterator<Element>(base.makeIterator()) }
    }

    init<I: IteratorProtocol>(_ makeIterator: @escaping () -> I) where I.Element == Element {
        _start = { () -> AnyIterator<Element> in AnyIterator<Element>(makeIterator()) }
    }

    func makeIterator() -> AnyIterator<Element> { return _start() }
    func prefix(_ maxLength: Int) -> AnySequence<Element> { return AnySequence<Element>(_prefix(maxLength)) }
    func dropFirst(_ k: Int = 1) -> AnySequence<Element> { return AnySequence<Element>(_dropping(k)) }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> AnySequence<Element> {
        return AnySequence<Element>(try makeIterator().drop(while: predicate))
    }
}

extension Sequence {
    func _prefix(_ maxLength: Int) -> PrefixSequence<Self> { return prefix(maxLength) }
    func _dropping(_ k: Int) -> DropFirstSequence<Self> { return dropFirst(k) }
}

typealias AnyIndex = _OffsetIndex

/// Reads the base through a table of its indices, so that every step takes constant time.
struct AnyCollection<Element>: _OffsetCollection {
    typealias Index = _OffsetIndex
    typealias Iterator = IndexingIterator<AnyCollection<Element>>
    typealias SubSequence = AnyCollection<Element>
    typealias Indices = DefaultIndices<AnyCollection<Element>>
    let _element: (Int) -> Element
    var _bounds: Range<_OffsetIndex>

    init<C: Collection>(_ base: C) where C.Element == Element {
        let positions: [C.Index] = base.indices._toArray()
        _element = { (offset: Int) -> Element in base[positions[offset]] }
        _bounds = _OffsetIndex(_offset: 0)..<_OffsetIndex(_offset: positions.count)
    }

    var startIndex: _OffsetIndex { return _bounds.lowerBound }
    var endIndex: _OffsetIndex { return _bounds.upperBound }

    subscript(position: _OffsetIndex) -> Element {
        _trapIf(!_bounds.contains(position), "Index out of range")
        return _element(position._offset)
    }

    subscript(bounds: Range<_OffsetIndex>) -> AnyCollection<Element> {
        _checkBounds(bounds)
        var slice: AnyCollection<Element> = self
        slice._bounds = bounds
        return slice
    }
}

typealias AnyBidirectionalCollection<Element> = AnyCollection<Element>
typealias AnyRandomAccessCollection<Element> = AnyCollection<Element>
