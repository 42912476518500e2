// range_replaceable.swift: collections that can grow and shrink, all in terms of `replaceSubrange`.

protocol RangeReplaceableCollection<Element>: Collection where SubSequence: RangeReplaceableCollection {
    init()
    init<S: Sequence>(_ elements: S) where S.Element == Element
    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Index>, with elements: C) where C.Element == Element
    mutating func reserveCapacity(_ n: Int)
    mutating func append(_ element: __owned Element)
    mutating func append<S: Sequence>(contentsOf elements: S) where S.Element == Element
    mutating func insert(_ element: __owned Element, at i: Index)
    @discardableResult mutating func remove(at i: Index) -> Element
    mutating func removeSubrange(_ bounds: Range<Index>)
}

extension RangeReplaceableCollection {
    init<S: Sequence>(_ elements: S) where S.Element == Element {
        self.init()
        append(contentsOf: elements)
    }

    init(repeating element: Element, count: Int) { self.init(repeatElement(element, count: count)) }

    mutating func reserveCapacity(_ n: Int) {}
    mutating func append(_ element: __owned Element) { insert(element, at: endIndex) }

    mutating func append<S: Sequence>(contentsOf elements: S) where S.Element == Element {
        for element in elements { append(element) }
    }

    mutating func insert(_ element: __owned Element, at i: Index) {
        insert(contentsOf: CollectionOfOne<Element>(element), at: i)
    }

    mutating func insert<C: Collection>(contentsOf elements: C, at i: Index) where C.Element == Element {
        replaceSubrange(Range<Index>(_unchecked: i, i), with: elements)
    }

    mutating func replaceSubrange<C: Collection, R: RangeExpression>(_ range: R, with elements: C)
    where C.Element == Element, R.Bound == Index {
        let bounds: Range<Index> = range.relative(to: self)
        replaceSubrange(bounds, with: elements)
    }

    @discardableResult mutating func remove(at i: Index) -> Element {
        let element: Element = self[i]
        removeSubrange(Range<Index>(_unchecked: i, index(after: i)))
        return element
    }

    mutating func removeSubrange(_ bounds: Range<Index>) { replaceSubrange(bounds, with: EmptyCollection<Element>()) }

    mutating func removeSubrange<R: RangeExpression>(_ range: R) where R.Bound == Index {
        let bounds: Range<Index> = range.relative(to: self)
        removeSubrange(bounds)
    }

    @discardableResult mutating func removeFirst() -> Element {
        _trapIf(isEmpty, "Can't remove first element from an empty collection")
        return remove(at: startIndex)
    }

    mutating func removeFirst(_ k: Int) {
        removeSubrange(Range<Index>(_unchecked: startIndex, _index(removing: k, from: startIndex, endIndex)))
    }

    mutating func removeAll(keepingCapacity: Bool = false) { self = Self() }

    mutating func removeAll(where shouldRemove: (Element) throws -> Bool) rethrows {
        self = try filter { (element: Element) throws -> Bool in try !shouldRemove(element) }
    }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Self {
        var result: Self = Self()
        for element in self {
            if try isIncluded(element) { result.append(element) }
        }
        return result
    }

    static func += <S: Sequence>(lhs: inout Self, rhs: S) where S.Element == Element { lhs.append(contentsOf: rhs) }

    static func + <S: Sequence>(lhs: __owned Self, rhs: S) -> Self where S.Element == Element {
        var result: Self = lhs
        result.append(contentsOf: rhs)
        return result
    }

    @_disfavoredOverload static func + <S: Sequence>(lhs: S, rhs: Self) -> Self where S.Element == Element {
        var result: Self = Self(lhs)
        result.append(contentsOf: rhs)
        return result
    }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection {
    mutating func popLast() -> Element? {
        if isEmpty { return nil }
        return remove(at: index(before: endIndex))
    }

    @discardableResult mutating func removeLast() -> Element {
        _trapIf(isEmpty, "Can't remove last element from an empty collection")
        return remove(at: index(before: endIndex))
    }

    mutating func removeLast(_ k: Int) {
        removeSubrange(Range<Index>(_unchecked: _index(removing: k, from: endIndex, startIndex), endIndex))
    }
}

// A slice has these members twice over. Narrowing it is the faster way.
extension RangeReplaceableCollection where SubSequence == Self {
    @discardableResult mutating func removeFirst() -> Element { return _shrinkFront() }
    mutating func removeFirst(_ k: Int) { _shrinkFront(k) }
}

extension RangeReplaceableCollection where Self: BidirectionalCollection, SubSequence == Self {
    mutating func popLast() -> Element? { return _shrinkBack() }
    mutating func removeLast(_ k: Int) { _shrinkBack(k) }

    @discardableResult mutating func removeLast() -> Element {
        guard let element = _shrinkBack() else { _trap("Can't remove last element from an empty collection") }
        return element
    }
}
