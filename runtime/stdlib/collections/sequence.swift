// sequence.swift: iteration, and the algorithms that need only one pass.

protocol IteratorProtocol<Element> {
    associatedtype Element
    mutating func next() -> Element?
}

protocol Sequence<Element> {
    associatedtype Element
    associatedtype Iterator: IteratorProtocol where Iterator.Element == Element
    func makeIterator() -> Iterator
    var underestimatedCount: Int { get }
    /// Whether it has the element, if it can tell without a search.
    func _lookUp(_ element: Element) -> Bool?
    func _toArray() -> [Element]
    func _append(to target: inout [Element])
}

extension Sequence where Iterator == Self {
    @_transparent func makeIterator() -> Self { return self }
}

// Building arrays.
extension Sequence {
    var underestimatedCount: Int { return 0 }

    func _toArray() -> [Element] {
        var result: _ArrayBuilder<Element> = _ArrayBuilder<Element>(capacity: underestimatedCount)
        for element in self { result.add(element, keeping: true) }
        result.finish()
        return Array<Element>(_buffer: result.buffer)
    }

    func _append(to target: inout [Element]) {
        target._buffer.reserve(target.count + underestimatedCount)
        for element in self { target.append(element) }
    }

    @_semantics("sequence.map") func map<T>(_ transform: (Element) throws -> T) rethrows -> [T] {
        var result: _ArrayBuilder<T> = _ArrayBuilder<T>(capacity: underestimatedCount)
        do {
            defer { result.finish() }
            for element in self { result.add(try transform(element), keeping: true) }
        }
        return Array<T>(_buffer: result.buffer)
    }

    @_semantics("sequence.filter") func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
        return try _filtered(self, isIncluded)
    }

    @_semantics("sequence.compactMap") func compactMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        var result: [T] = Array<T>()
        for element in self {
            if let value = try transform(element) { result.append(value) }
        }
        return result
    }

    @_semantics("sequence.flatMap")
    func flatMap<Segment: Sequence>(_ transform: (Element) throws -> Segment) rethrows -> [Segment.Element] {
        var result: [Segment.Element] = Array<Segment.Element>()
        for element in self {
            for inner in try transform(element) { result.append(inner) }
        }
        return result
    }

    /// The older spelling of `compactMap`.
    @_disfavoredOverload func flatMap<T>(_ transform: (Element) throws -> T?) rethrows -> [T] {
        return try compactMap(transform)
    }

    func reversed() -> [Element] {
        var result: [Element] = _toArray()
        result.reverse()
        return result
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> [Element] {
        var result: [Element] = Array<Element>()
        for element in self {
            if try !predicate(element) { break }
            result.append(element)
        }
        return result
    }

    func suffix(_ maxLength: Int) -> [Element] {
        var window: ArraySlice<Element> = ArraySlice<Element>()
        _trapIf(maxLength < 0, "Can't take a suffix of negative length")
        for element in self {
            window.append(element)
            if window.count > maxLength { window.removeFirst() }
        }
        return window._toArray()
    }

    func dropLast(_ k: Int = 1) -> [Element] {
        _trapIf(k < 0, "Can't drop a negative number of elements")
        var result: [Element] = _toArray()
        result.removeLast(Swift.min(k, result.count))
        return result
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [ArraySlice<Element>] {
        return try _toArray()._split(maxSplits, omittingEmptySubsequences, isSeparator)
    }
}

@_transparent func _filtered<S: Sequence>(_ source: S, _ isIncluded: (S.Element) throws -> Bool) rethrows -> [S.Element] {
    var result: _ArrayBuilder<S.Element> = _ArrayBuilder<S.Element>(capacity: 0)
    do {
        defer { result.finish() }
        for element in source {
            let isKept: Bool = try isIncluded(element)
            if _isPlainData(_TypeMarker<S.Element>()) || isKept { result.add(element, keeping: isKept) }
        }
    }
    return Array<S.Element>(_buffer: result.buffer)
}

// Folding and searching.
extension Sequence {
    @_semantics("sequence.drain") func forEach(_ body: (Element) throws -> Void) rethrows {
        for element in self { try body(element) }
    }

    @_semantics("sequence.drain")
    func reduce<Result>(_ initial: __owned Result, _ combine: (Result, Element) throws -> Result) rethrows -> Result {
        var result: Result = initial
        for element in self { result = try combine(result, element) }
        return result
    }

    @_semantics("sequence.drain") func reduce<Result>(
        into initial: __owned Result, _ update: (inout Result, Element) throws -> Void
    ) rethrows -> Result {
        var result: Result = initial
        for element in self { try update(&result, element) }
        return result
    }

    func first(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        for element in self {
            if try predicate(element) { return element }
        }
        return nil
    }

    func contains(where predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            if try predicate(element) { return true }
        }
        return false
    }

    func allSatisfy(_ predicate: (Element) throws -> Bool) rethrows -> Bool {
        for element in self {
            if try !predicate(element) { return false }
        }
        return true
    }

    @_semantics("sequence.drain") func count(where predicate: (Element) throws -> Bool) rethrows -> Int {
        var total: Int = 0
        for element in self {
            total &+= try predicate(element)._word
        }
        return total
    }

    @_semantics("sequence.drain") func min(by isOrdered: (Element, Element) throws -> Bool) rethrows -> Element? {
        var iterator: Iterator = makeIterator()
        guard var best = iterator.next() else { return nil }
        while let element = iterator.next() {
            if try isOrdered(element, best) { best = element }
        }
        return best
    }

    @_semantics("sequence.drain") func max(by isOrdered: (Element, Element) throws -> Bool) rethrows -> Element? {
        var iterator: Iterator = makeIterator()
        guard var best = iterator.next() else { return nil }
        while let element = iterator.next() {
            if try isOrdered(best, element) { best = element }
        }
        return best
    }

    func starts<Prefix: Sequence>(
        with prefix: Prefix, by areEquivalent: (Element, Prefix.Element) throws -> Bool
    ) rethrows -> Bool {
        var iterator: Iterator = makeIterator()
        for wanted in prefix {
            guard let element = iterator.next(), try areEquivalent(element, wanted) else { return false }
        }
        return true
    }

    func elementsEqual<Other: Sequence>(
        _ other: Other, by areEquivalent: (Element, Other.Element) throws -> Bool
    ) rethrows -> Bool {
        var iterator: Iterator = makeIterator()
        for wanted in other {
            guard let element = iterator.next(), try areEquivalent(element, wanted) else { return false }
        }
        return iterator.next()._isNil
    }

    func lexicographicallyPrecedes<Other: Sequence>(
        _ other: Other, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows -> Bool where Other.Element == Element {
        var iterator: Iterator = makeIterator()
        for right in other {
            guard let left = iterator.next() else { return true }
            if try isOrdered(left, right) { return true }
            if try isOrdered(right, left) { return false }
        }
        return false
    }
}

extension Sequence {
    @_transparent func _lookUp(_ element: Element) -> Bool? { return nil }
}

extension Sequence where Element: Equatable {
    func contains(_ wanted: Element) -> Bool {
        if let isPresent = _lookUp(wanted) { return isPresent }
        for element in self {
            if element == wanted { return true }
        }
        return false
    }

    func starts<Prefix: Sequence>(with prefix: Prefix) -> Bool where Prefix.Element == Element {
        return starts(with: prefix, by: { (a: Element, b: Element) -> Bool in a == b })
    }

    func elementsEqual<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
        return elementsEqual(other, by: { (a: Element, b: Element) -> Bool in a == b })
    }

    func split(
        separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [ArraySlice<Element>] {
        return _toArray()._split(maxSplits, omittingEmptySubsequences) { (e: Element) -> Bool in e == separator }
    }
}

extension Sequence where Element: Comparable {
    @_semantics("sequence.drain")
    func min() -> Element? { return self.min(by: { (a: Element, b: Element) -> Bool in a < b }) }
    @_semantics("sequence.drain")
    func max() -> Element? { return self.max(by: { (a: Element, b: Element) -> Bool in a < b }) }

    func lexicographicallyPrecedes<Other: Sequence>(_ other: Other) -> Bool where Other.Element == Element {
        return lexicographicallyPrecedes(other, by: { (a: Element, b: Element) -> Bool in a < b })
    }
}
