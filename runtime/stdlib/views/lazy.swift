// lazy.swift: views that run their closures only when an element is asked for.

protocol LazySequenceProtocol: Sequence {
    /// What is left without a wrapper that only marks it lazy.
    associatedtype Elements: Sequence = Self where Elements.Element == Element
    var elements: Elements { get }
}

extension LazySequenceProtocol where Elements == Self {
    @_transparent var elements: Self { return self }
}

protocol LazyCollectionProtocol: Collection, LazySequenceProtocol where Elements: Collection {}

extension Sequence {
    var lazy: LazySequence<Self> { return LazySequence<Self>(_base: self) }
}

extension LazySequenceProtocol {
    func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Elements, U> {
        return LazyMapSequence<Elements, U>(_base: elements, _transform: transform)
    }

    func filter(_ isIncluded: @escaping (Element) -> Bool) -> LazyFilterSequence<Elements> {
        return LazyFilterSequence<Elements>(_base: elements, _predicate: isIncluded)
    }

    func compactMap<U>(
        _ transform: @escaping (Element) -> U?
    ) -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U> {
        let mapped: LazyMapSequence<Elements, U?> = map(transform)
        let present: LazyFilterSequence<LazyMapSequence<Elements, U?>> = mapped.filter { (value: U?) -> Bool in
            !value._isNil
        }
        return present.map { (value: U?) -> U in value! }
    }

    func flatMap<Segment: Sequence>(
        _ transform: @escaping (Element) -> Segment
    ) -> LazySequence<FlattenSequence<LazyMapSequence<Elements, Segment>>> {
        let mapped: LazyMapSequence<Elements, Segment> = map(transform)
        return FlattenSequence<LazyMapSequence<Elements, Segment>>(_base: mapped).lazy
    }

    /// The older spelling of `compactMap`.
    @_disfavoredOverload func flatMap<U>(
        _ transform: @escaping (Element) -> U?
    ) -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U> {
        return compactMap(transform)
    }

    func prefix(while predicate: @escaping (Element) -> Bool) -> LazyPrefixWhileSequence<Elements> {
        return LazyPrefixWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }

    func drop(while predicate: @escaping (Element) -> Bool) -> LazyDropWhileSequence<Elements> {
        return LazyDropWhileSequence<Elements>(_base: elements, _predicate: predicate)
    }
}

extension LazySequenceProtocol where Element: Sequence {
    func joined() -> LazySequence<FlattenSequence<Elements>> {
        return FlattenSequence<Elements>(_base: elements).lazy
    }
}

extension Slice: LazySequenceProtocol where Base: LazySequenceProtocol {
    typealias Elements = Slice<Base>
}

extension ReversedCollection: LazySequenceProtocol where Base: LazySequenceProtocol {
    typealias Elements = ReversedCollection<Base>
}

struct LazySequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Iterator = Base.Iterator
    typealias Elements = Base
    let _base: Base

    var underestimatedCount: Int { return _base.underestimatedCount }
    var elements: Base { return _base }
    func _lookUp(_ element: Base.Element) -> Bool? { return _base._lookUp(element) }
    func makeIterator() -> Base.Iterator { return _base.makeIterator() }
}

extension LazySequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazySequence<Base>>
    typealias Indices = Base.Indices

    var startIndex: Base.Index { return _base.startIndex }
    var endIndex: Base.Index { return _base.endIndex }
    var count: Int { return _base.count }
    var indices: Base.Indices { return _base.indices }
    func index(after i: Base.Index) -> Base.Index { return _base.index(after: i) }
    subscript(position: Base.Index) -> Base.Element { return _base[position] }
    func index(_ i: Base.Index, offsetBy n: Int) -> Base.Index { return _base.index(i, offsetBy: n) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { return _base.distance(from: start, to: end) }

    func index(_ i: Base.Index, offsetBy n: Int, limitedBy limit: Base.Index) -> Base.Index? {
        return _base.index(i, offsetBy: n, limitedBy: limit)
    }
}

extension LazySequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { return _base.index(before: i) }
}

extension LazySequence: RandomAccessCollection where Base: RandomAccessCollection {}

struct LazyMapSequence<Base: Sequence, Element>: LazySequenceProtocol {
    typealias Elements = LazyMapSequence<Base, Element>
    typealias Iterator = _MapIterator<Base.Iterator, Element>
    let _base: Base
    let _transform: (Base.Element) -> Element

    var underestimatedCount: Int { return _base.underestimatedCount }
    func makeIterator() -> Iterator { return Iterator(base: _base.makeIterator(), transform: _transform) }
}

struct _MapIterator<Base: IteratorProtocol, Element>: IteratorProtocol, Sequence {
    var base: Base
    let transform: (Base.Element) -> Element

    @inline(__always) mutating func next() -> Element? {
        guard let element = base.next() else { return nil }
        return Optional<Element>.some(transform(element))
    }
}

extension LazyMapSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyMapSequence<Base, Element>>
    typealias Indices = Base.Indices

    var startIndex: Base.Index { return _base.startIndex }
    var endIndex: Base.Index { return _base.endIndex }
    var count: Int { return _base.count }
    var indices: Base.Indices { return _base.indices }
    func index(after i: Base.Index) -> Base.Index { return _base.index(after: i) }
    subscript(position: Base.Index) -> Element { return _transform(_base[position]) }
    func index(_ i: Base.Index, offsetBy n: Int) -> Base.Index { return _base.index(i, offsetBy: n) }
    func distance(from start: Base.Index, to end: Base.Index) -> Int { return _base.distance(from: start, to: end) }

    func index(_ i: Base.Index, offsetBy n: Int, limitedBy limit: Base.Index) -> Base.Index? {
        return _base.index(i, offsetBy: n, limitedBy: limit)
    }
}

extension LazyMapSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { return _base.index(before: i) }
}

extension LazyMapSequence: RandomAccessCollection where Base: RandomAccessCollection {}

struct LazyFilterSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyFilterSequence<Base>
    typealias Iterator = _FilterIterator<Base.Iterator>
    let _base: Base
    let _predicate: (Base.Element) -> Bool

    var underestimatedCount: Int { return 0 }
    func makeIterator() -> Iterator { return Iterator(base: _base.makeIterator(), predicate: _predicate) }
}

struct _FilterIterator<Base: IteratorProtocol>: IteratorProtocol, Sequence {
    typealias Element = Base.Element
    var base: Base
    let predicate: (Base.Element) -> Bool

    @inline(__always) mutating func next() -> Base.Element? {
        while let element = base.next() {
            if predicate(element) { return element }
        }
        return nil
    }
}

extension LazyFilterSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyFilterSequence<Base>>
    typealias Indices = DefaultIndices<LazyFilterSequence<Base>>

    var startIndex: Base.Index { return _firstIncluded(from: _base.startIndex) }
    var endIndex: Base.Index { return _base.endIndex }
    var count: Int { return _base.count(where: _predicate) }
    subscript(position: Base.Index) -> Base.Element { return _base[position] }
    func index(after i: Base.Index) -> Base.Index { return _firstIncluded(from: _base.index(after: i)) }

    func _firstIncluded(from start: Base.Index) -> Base.Index {
        var position: Base.Index = start
        while position != _base.endIndex && !_predicate(_base[position]) { position = _base.index(after: position) }
        return position
    }
}

extension LazyFilterSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index {
        var position: Base.Index = _base.index(before: i)
        while !_predicate(_base[position]) { position = _base.index(before: position) }
        return position
    }
}

struct LazyPrefixWhileSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyPrefixWhileSequence<Base>
    typealias Iterator = _PrefixWhileIterator<Base.Iterator>
    let _base: Base
    let _predicate: (Base.Element) -> Bool

    var underestimatedCount: Int { return 0 }

    func makeIterator() -> Iterator {
        return Iterator(base: _base.makeIterator(), predicate: _predicate, isFinished: false)
    }
}

struct _PrefixWhileIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element
    var base: Base
    let predicate: (Base.Element) -> Bool
    var isFinished: Bool

    mutating func next() -> Base.Element? {
        if !isFinished, let element = base.next(), predicate(element) { return element }
        isFinished = true
        return nil
    }
}

/// The first element that fails is skipped to the base's end, which so serves as the end here too.
extension LazyPrefixWhileSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyPrefixWhileSequence<Base>>
    typealias Indices = DefaultIndices<LazyPrefixWhileSequence<Base>>

    var startIndex: Base.Index { return _ifIncluded(_base.startIndex) }
    var endIndex: Base.Index { return _base.endIndex }
    subscript(position: Base.Index) -> Base.Element { return _base[position] }
    func index(after i: Base.Index) -> Base.Index { return _ifIncluded(_base.index(after: i)) }

    func _ifIncluded(_ position: Base.Index) -> Base.Index {
        return position != endIndex && _predicate(_base[position]) ? position : endIndex
    }
}

extension LazyPrefixWhileSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index {
        return _base.index(before: i == endIndex ? _base._index(skipping: _predicate) : i)
    }
}

struct LazyDropWhileSequence<Base: Sequence>: LazySequenceProtocol {
    typealias Element = Base.Element
    typealias Elements = LazyDropWhileSequence<Base>
    typealias Iterator = _DropWhileIterator<Base.Iterator>
    let _base: Base
    let _predicate: (Base.Element) -> Bool

    var underestimatedCount: Int { return 0 }

    func makeIterator() -> Iterator {
        return Iterator(base: _base.makeIterator(), predicate: _predicate, isDropping: true)
    }
}

struct _DropWhileIterator<Base: IteratorProtocol>: IteratorProtocol {
    typealias Element = Base.Element
    var base: Base
    let predicate: (Base.Element) -> Bool
    var isDropping: Bool

    mutating func next() -> Base.Element? {
        while let element = base.next() {
            if isDropping && predicate(element) { continue }
            isDropping = false
            return element
        }
        return nil
    }
}

extension LazyDropWhileSequence: Collection, LazyCollectionProtocol where Base: Collection {
    typealias Index = Base.Index
    typealias SubSequence = Slice<LazyDropWhileSequence<Base>>
    typealias Indices = DefaultIndices<LazyDropWhileSequence<Base>>

    var startIndex: Base.Index { return _base._index(skipping: _predicate) }
    var endIndex: Base.Index { return _base.endIndex }
    subscript(position: Base.Index) -> Base.Element { return _base[position] }
    func index(after i: Base.Index) -> Base.Index { return _base.index(after: i) }
}

extension LazyDropWhileSequence: BidirectionalCollection where Base: BidirectionalCollection {
    func index(before i: Base.Index) -> Base.Index { return _base.index(before: i) }
}
