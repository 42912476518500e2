// adapters.swift: sequences that pair, cut or join other sequences without copying them.

struct EnumeratedSequence<Base: Sequence>: Sequence {
    typealias Element = (offset: Int, element: Base.Element)
    typealias Iterator = _EnumeratedIterator<Base.Iterator>
    let _base: Base

    var underestimatedCount: Int { return _base.underestimatedCount }

    @_transparent func makeIterator() -> _EnumeratedIterator<Base.Iterator> {
        return _EnumeratedIterator<Base.Iterator>(base: _base.makeIterator(), offset: 0)
    }
}

struct _EnumeratedIndex<Base: Comparable>: Comparable {
    let base: Base
    /// Negative at the end, whose distance from the start may be costly to learn.
    let offset: Int

    static func == (lhs: _EnumeratedIndex<Base>, rhs: _EnumeratedIndex<Base>) -> Bool { return lhs.base == rhs.base }
    static func < (lhs: _EnumeratedIndex<Base>, rhs: _EnumeratedIndex<Base>) -> Bool { return lhs.base < rhs.base }
}

extension EnumeratedSequence: Collection where Base: Collection {
    typealias Index = _EnumeratedIndex<Base.Index>
    typealias SubSequence = Slice<EnumeratedSequence<Base>>
    typealias Indices = DefaultIndices<EnumeratedSequence<Base>>

    var startIndex: Index { return Index(base: _base.startIndex, offset: 0) }
    var endIndex: Index { return Index(base: _base.endIndex, offset: -1) }
    func _offset(_ i: Index) -> Int { return i.offset < 0 ? _base.count : i.offset }
    func index(after i: Index) -> Index { return Index(base: _base.index(after: i.base), offset: i.offset + 1) }
    func index(_ i: Index, offsetBy n: Int) -> Index { return Index(base: _base.index(i.base, offsetBy: n), offset: _offset(i) + n) }
    func distance(from start: Index, to end: Index) -> Int { return _offset(end) - _offset(start) }
    subscript(position: Index) -> (offset: Int, element: Base.Element) { return (offset: position.offset, element: _base[position.base]) }
}

extension EnumeratedSequence: BidirectionalCollection, RandomAccessCollection where Base: RandomAccessCollection {
    func index(before i: Index) -> Index { return index(i, offsetBy: -1) }
}

struct _EnumeratedIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = (offset: Int, element: Base.Element)
    var base: Base
    var offset: Int

    @_transparent mutating func next() -> (offset: Int, element: Base.Element)? {
        guard let element = base.next() else { return nil }
        let current: Int = offset
        offset = current._plus(1)
        return (offset: current, element: element)
    }
}

struct Zip2Sequence<Sequence1: Sequence, Sequence2: Sequence>: Sequence {
    typealias Element = (Sequence1.Element, Sequence2.Element)
    typealias Iterator = _ZipIterator<Sequence1.Iterator, Sequence2.Iterator>
    let _sequence1: Sequence1
    let _sequence2: Sequence2

    var underestimatedCount: Int { return Swift.min(_sequence1.underestimatedCount, _sequence2.underestimatedCount) }

    func makeIterator() -> _ZipIterator<Sequence1.Iterator, Sequence2.Iterator> {
        return Iterator(first: _sequence1.makeIterator(), second: _sequence2.makeIterator(), isFinished: false)
    }
}

struct _ZipIterator<First: IteratorProtocol, Second: IteratorProtocol>: IteratorProtocol {
    typealias Element = (First.Element, Second.Element)
    var first: First
    var second: Second
    var isFinished: Bool

    @inline(__always) mutating func next() -> (First.Element, Second.Element)? {
        if !isFinished, let left = first.next(), let right = second.next() { return (left, right) }
        isFinished = true
        return nil
    }
}

func zip<A: Sequence, B: Sequence>(_ first: A, _ second: B) -> Zip2Sequence<A, B> {
    return Zip2Sequence<A, B>(_sequence1: first, _sequence2: second)
}

struct PrefixSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = _PrefixIterator<Base.Iterator>
    let _base: Base
    let _limit: Int

    func makeIterator() -> _PrefixIterator<Base.Iterator> {
        return _PrefixIterator<Base.Iterator>(base: _base.makeIterator(), remaining: _limit)
    }
}

struct _PrefixIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element
    var base: Base
    var remaining: Int

    mutating func next() -> Base.Element? {
        if remaining == 0 { return nil }
        remaining &-= 1
        return base.next()
    }
}

struct DropFirstSequence<Base: Sequence>: Sequence {
    typealias Element = Base.Element
    typealias Iterator = Base.Iterator
    let _base: Base
    let _limit: Int

    func makeIterator() -> Base.Iterator {
        var iterator: Base.Iterator = _base.makeIterator()
        var dropped: Int = 0
        while dropped < _limit && !iterator.next()._isNil { dropped &+= 1 }
        return iterator
    }
}

struct DropWhileSequence<Base: Sequence>: Sequence, IteratorProtocol {
    typealias Element = Base.Element
    typealias Iterator = DropWhileSequence<Base>
    var _rest: Base.Iterator
    var _pending: Base.Element?

    mutating func next() -> Base.Element? {
        guard let element = _pending else { return nil }
        _pending = _rest.next()
        return element
    }
}

struct FlattenSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element
    typealias Iterator = _FlattenIterator<Base.Iterator>
    let _base: Base

    func makeIterator() -> _FlattenIterator<Base.Iterator> {
        return _FlattenIterator<Base.Iterator>(outer: _base.makeIterator(), inner: nil)
    }
}

struct _FlattenIterator<Outer: IteratorProtocol>: IteratorProtocol where Outer.Element: Sequence {
    typealias Element = Outer.Element.Element
    var outer: Outer
    var inner: Outer.Element.Iterator?

    mutating func next() -> Outer.Element.Element? {
        while true {
            if !inner._isNil, let element = inner!.next() { return element }
            guard let segment = outer.next() else { return nil }
            inner = segment.makeIterator()
        }
    }
}

struct _FlattenIndex<Outer: Comparable, Inner: Comparable>: Comparable {
    let outer: Outer
    /// Nil only at the end.
    let inner: Inner?

    static func == (lhs: _FlattenIndex<Outer, Inner>, rhs: _FlattenIndex<Outer, Inner>) -> Bool {
        return lhs.outer == rhs.outer && lhs.inner == rhs.inner
    }

    static func < (lhs: _FlattenIndex<Outer, Inner>, rhs: _FlattenIndex<Outer, Inner>) -> Bool {
        guard lhs.outer == rhs.outer, let left = lhs.inner, let right = rhs.inner else { return lhs.outer < rhs.outer }
        return left < right
    }
}

extension FlattenSequence: Collection where Base: Collection, Base.Element: Collection {
    typealias Index = _FlattenIndex<Base.Index, Base.Element.Index>
    typealias SubSequence = Slice<FlattenSequence<Base>>
    typealias Indices = DefaultIndices<FlattenSequence<Base>>

    var startIndex: Index { return _firstIndex(from: _base.startIndex) }
    var endIndex: Index { return Index(outer: _base.endIndex, inner: nil) }
    var underestimatedCount: Int { return 0 }
    subscript(position: Index) -> Base.Element.Element { return _base[position.outer][position.inner!] }

    func index(after i: Index) -> Index {
        let segment: Base.Element = _base[i.outer]
        let inner: Base.Element.Index = segment.index(after: i.inner!)
        if inner != segment.endIndex { return Index(outer: i.outer, inner: inner) }
        return _firstIndex(from: _base.index(after: i.outer))
    }

    func _firstIndex(from start: Base.Index) -> Index {
        var outer: Base.Index = start
        while outer != _base.endIndex {
            let segment: Base.Element = _base[outer]
            if !segment.isEmpty { return Index(outer: outer, inner: segment.startIndex) }
            outer = _base.index(after: outer)
        }
        return endIndex
    }
}

extension FlattenSequence: BidirectionalCollection
where Base: BidirectionalCollection, Base.Element: BidirectionalCollection {
    func index(before i: Index) -> Index {
        if let inner = i.inner, inner != _base[i.outer].startIndex {
            return Index(outer: i.outer, inner: _base[i.outer].index(before: inner))
        }
        var outer: Base.Index = _base.index(before: i.outer)
        while _base[outer].isEmpty { outer = _base.index(before: outer) }
        let segment: Base.Element = _base[outer]
        return Index(outer: outer, inner: segment.index(before: segment.endIndex))
    }
}

struct JoinedSequence<Base: Sequence>: Sequence where Base.Element: Sequence {
    typealias Element = Base.Element.Element
    typealias Iterator = _JoinedIterator<Base.Iterator>
    let _base: Base
    let _separator: [Base.Element.Element]

    func makeIterator() -> _JoinedIterator<Base.Iterator> {
        return Iterator(outer: _base.makeIterator(), inner: nil, separator: _separator, offset: _separator.count)
    }
}

struct _JoinedIterator<Outer: IteratorProtocol>: IteratorProtocol where Outer.Element: Sequence {
    typealias Element = Outer.Element.Element
    var outer: Outer
    var inner: Outer.Element.Iterator?
    let separator: [Outer.Element.Element]
    /// How much of the separator before `inner` has been given.
    var offset: Int

    mutating func next() -> Outer.Element.Element? {
        while true {
            if let element = separator._next(&offset) { return element }
            if !inner._isNil, let element = inner!.next() { return element }
            guard let segment = outer.next() else { return nil }
            if !inner._isNil { offset = 0 }
            inner = segment.makeIterator()
        }
    }
}

extension Sequence {
    @_semantics("sequence.view") func enumerated() -> EnumeratedSequence<Self> {
        return EnumeratedSequence<Self>(_base: self)
    }

    func prefix(_ maxLength: Int) -> PrefixSequence<Self> {
        _trapIf(maxLength < 0, "Can't take a prefix of negative length")
        return PrefixSequence<Self>(_base: self, _limit: maxLength)
    }

    func dropFirst(_ k: Int = 1) -> DropFirstSequence<Self> {
        _trapIf(k < 0, "Can't drop a negative number of elements")
        return DropFirstSequence<Self>(_base: self, _limit: k)
    }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> DropWhileSequence<Self> {
        var iterator: Iterator = makeIterator()
        var pending: Element? = iterator.next()
        while let element = pending, try predicate(element) { pending = iterator.next() }
        return DropWhileSequence<Self>(_rest: iterator, _pending: pending)
    }
}

extension Sequence where Element: Sequence {
    @_disfavoredOverload func joined() -> FlattenSequence<Self> { return FlattenSequence<Self>(_base: self) }

    @_disfavoredOverload func joined<Separator: Sequence>(separator: Separator) -> JoinedSequence<Self>
    where Separator.Element == Element.Element {
        return JoinedSequence<Self>(_base: self, _separator: separator._toArray())
    }
}
