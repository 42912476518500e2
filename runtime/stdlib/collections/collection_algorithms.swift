// collection_algorithms.swift: searching, slicing and splitting any collection.

extension Collection {
    var first: Element? {
        let start: Index = startIndex
        if start == endIndex { return nil }
        return self[start]
    }

    func firstIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        var position: Index = startIndex
        while true {
            let current: Index = position
            guard let element = _next(&position) else { return nil }
            if try predicate(element) { return current }
        }
    }

    func index(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        return try firstIndex(where: predicate)
    }

    @_transparent func _slice(_ start: Index, _ end: Index) -> SubSequence {
        return self[Range<Index>(_unchecked: start, end)]
    }

    subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
        let bounds: Range<Index> = range.relative(to: self)
        return self[bounds]
    }

    subscript(everything: UnboundedRange) -> SubSequence { return _slice(startIndex, endIndex) }

    func _index(atMost offset: Int) -> Index {
        _trapIf(offset < 0, "Can't take or drop a negative number of elements")
        return index(startIndex, offsetBy: offset, limitedBy: endIndex) ?? endIndex
    }

    func _index(atMostFromEnd offset: Int) -> Index {
        _trapIf(offset < 0, "Can't take or drop a negative number of elements")
        return _index(atMost: Swift.max(count - offset, 0))
    }

    func _index(skipping predicate: (Element) throws -> Bool) rethrows -> Index {
        var position: Index = startIndex
        while position != endIndex, try predicate(self[position]) { position = index(after: position) }
        return position
    }

    func dropFirst(_ k: Int = 1) -> SubSequence { return _slice(_index(atMost: k), endIndex) }
    func dropLast(_ k: Int = 1) -> SubSequence { return _slice(startIndex, _index(atMostFromEnd: k)) }
    func prefix(_ maxLength: Int) -> SubSequence { return _slice(startIndex, _index(atMost: maxLength)) }
    func suffix(_ maxLength: Int) -> SubSequence { return _slice(_index(atMostFromEnd: maxLength), endIndex) }
    func prefix(upTo end: Index) -> SubSequence { return self[startIndex..<end] }
    func prefix(through last: Index) -> SubSequence { return prefix(upTo: index(after: last)) }
    func suffix(from start: Index) -> SubSequence { return self[start..<endIndex] }

    func drop(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        return _slice(try _index(skipping: predicate), endIndex)
    }

    func prefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        return _slice(startIndex, try _index(skipping: predicate))
    }

    func split(
        maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true,
        whereSeparator isSeparator: (Element) throws -> Bool
    ) rethrows -> [SubSequence] {
        return try _split(maxSplits, omittingEmptySubsequences, isSeparator)
    }

    func _split(
        _ maxSplits: Int, _ omitsEmpty: Bool, _ isSeparator: (Element) throws -> Bool
    ) rethrows -> [SubSequence] {
        _trapIf(maxSplits < 0, "Must take zero or more splits")
        var pieces: [SubSequence] = Array<SubSequence>()
        var start: Index = startIndex
        var position: Index = start
        while pieces.count < maxSplits {
            let end: Index = position
            guard let element = _next(&position) else { break }
            if try !isSeparator(element) { continue }
            if start != end || !omitsEmpty { pieces.append(_slice(start, end)) }
            start = position
        }
        if start != endIndex || !omitsEmpty { pieces.append(_slice(start, endIndex)) }
        return pieces
    }
}

extension Collection where Element: Equatable {
    func firstIndex(of wanted: Element) -> Index? {
        return firstIndex(where: { (element: Element) -> Bool in element == wanted })
    }

    func index(of wanted: Element) -> Index? { return firstIndex(of: wanted) }

    func split(
        separator: Element, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [SubSequence] {
        return _split(maxSplits, omittingEmptySubsequences) { (element: Element) -> Bool in element == separator }
    }
}

extension BidirectionalCollection {
    var last: Element? {
        var position: Index = endIndex
        return _previous(&position)
    }

    func lastIndex(where predicate: (Element) throws -> Bool) rethrows -> Index? {
        var position: Index = endIndex
        while let element = _previous(&position) {
            if try predicate(element) { return position }
        }
        return nil
    }

    func last(where predicate: (Element) throws -> Bool) rethrows -> Element? {
        guard let position = try lastIndex(where: predicate) else { return nil }
        return self[position]
    }

    func _index(atMostBeforeEnd offset: Int) -> Index {
        _trapIf(offset < 0, "Can't take or drop a negative number of elements")
        return index(endIndex, offsetBy: -offset, limitedBy: startIndex) ?? startIndex
    }

    func dropLast(_ k: Int = 1) -> SubSequence { return _slice(startIndex, _index(atMostBeforeEnd: k)) }
    func suffix(_ maxLength: Int) -> SubSequence { return _slice(_index(atMostBeforeEnd: maxLength), endIndex) }
}

extension BidirectionalCollection where Element: Equatable {
    func lastIndex(of wanted: Element) -> Index? {
        return lastIndex(where: { (element: Element) -> Bool in element == wanted })
    }
}

// A slice shrinks at either end in constant time.
extension Collection where SubSequence == Self {
    mutating func popFirst() -> Element? {
        guard let element = first else { return nil }
        self = _slice(index(after: startIndex), endIndex)
        return element
    }

    @discardableResult mutating func removeFirst() -> Element { return _shrinkFront() }
    mutating func removeFirst(_ k: Int) { _shrinkFront(k) }

    mutating func _shrinkFront() -> Element {
        guard let element = popFirst() else { _trap("Can't remove first element from an empty collection") }
        return element
    }

    mutating func _shrinkFront(_ k: Int) { self = _slice(_index(removing: k, from: startIndex, endIndex), endIndex) }
}

extension Collection {
    /// The far end of `k` elements that start at one end of the collection and run toward the other.
    func _index(removing k: Int, from near: Index, _ far: Index) -> Index {
        _trapIf(k < 0, "Number of elements to remove should be non-negative")
        guard let position = index(near, offsetBy: far < near ? -k : k, limitedBy: far) else {
            _trap("Can't remove more items from a collection than it contains")
        }
        return position
    }
}

extension BidirectionalCollection where SubSequence == Self {
    mutating func popLast() -> Element? { return _shrinkBack() }
    mutating func removeLast(_ k: Int) { _shrinkBack(k) }

    @discardableResult mutating func removeLast() -> Element {
        guard let element = _shrinkBack() else { _trap("Can't remove last element from an empty collection") }
        return element
    }

    mutating func _shrinkBack() -> Element? {
        var end: Index = endIndex
        guard let element = _previous(&end) else { return nil }
        self = _slice(startIndex, end)
        return element
    }

    mutating func _shrinkBack(_ k: Int) { self = _slice(startIndex, _index(removing: k, from: endIndex, startIndex)) }
}
