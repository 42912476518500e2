// reversed.swift: a collection seen from its end.

struct _ReversedIndex<Base: Comparable>: Comparable {
    /// The position just after the element.
    let base: Base

    static func == (lhs: _ReversedIndex<Base>, rhs: _ReversedIndex<Base>) -> Bool { return lhs.base == rhs.base }
    static func < (lhs: _ReversedIndex<Base>, rhs: _ReversedIndex<Base>) -> Bool { return rhs.base < lhs.base }
}

struct _ReversedIterator<Base: BidirectionalCollection>: IteratorProtocol, Sequence {
    typealias Element = Base.Element
    let base: Base
    var position: Base.Index

    @_transparent mutating func next() -> Base.Element? { return base._previous(&position) }
}

struct ReversedCollection<Base: BidirectionalCollection>: BidirectionalCollection {
    typealias Element = Base.Element
    typealias Index = _ReversedIndex<Base.Index>
    typealias Iterator = _ReversedIterator<Base>
    typealias SubSequence = Slice<ReversedCollection<Base>>
    typealias Indices = DefaultIndices<ReversedCollection<Base>>
    let _base: Base

    var startIndex: Index { return Index(base: _base.endIndex) }
    var endIndex: Index { return Index(base: _base.startIndex) }
    var count: Int { return _base.count }
    subscript(position: Index) -> Base.Element { return _base[_base.index(before: position.base)] }

    func makeIterator() -> _ReversedIterator<Base> { return Iterator(base: _base, position: _base.endIndex) }
    func index(after i: Index) -> Index { return Index(base: _base.index(before: i.base)) }
    func index(before i: Index) -> Index { return Index(base: _base.index(after: i.base)) }
    func index(_ i: Index, offsetBy n: Int) -> Index { return Index(base: _base.index(i.base, offsetBy: -n)) }
    func distance(from start: Index, to end: Index) -> Int { return _base.distance(from: end.base, to: start.base) }
    func reversed() -> Base { return _base }

    func index(_ i: Index, offsetBy n: Int, limitedBy limit: Index) -> Index? {
        guard let moved = _base.index(i.base, offsetBy: -n, limitedBy: limit.base) else { return nil }
        return Index(base: moved)
    }
}

extension ReversedCollection: RandomAccessCollection where Base: RandomAccessCollection {}

extension BidirectionalCollection {
    func reversed() -> ReversedCollection<Self> { return ReversedCollection<Self>(_base: self) }
}
