// subsequence_search.swift: finding, splitting at and replacing runs of elements. Text has faster ways of its own.

/// Searches in linear time, as Knuth, Morris and Pratt do.
struct _RunFinder<Element: Equatable> {
    let run: [Element]
    /// For each matched length, the longest shorter match that ends at the same place.
    var fallbacks: [Int]

    init(_ run: [Element]) {
        self.run = run
        fallbacks = [0, 0]
        for element in run.dropFirst() { fallbacks.append(extend(fallbacks[fallbacks.count - 1], by: element)) }
    }

    func extend(_ matched: Int, by element: Element) -> Int {
        var length: Int = matched
        while run[length] != element {
            if length == 0 { return 0 }
            length = fallbacks[length]
        }
        return length + 1
    }

    func match<C: Collection>(in collection: C, from start: C.Index) -> Range<C.Index>? where C.Element == Element {
        var end: C.Index = start
        var (read, matched): (Int, Int) = (0, 0)
        while matched < run.count {
            guard let element = collection._next(&end) else { return nil }
            matched = extend(matched, by: element)
            read += 1
        }
        return collection.index(start, offsetBy: read - matched)..<end
    }
}

extension Collection {
    func trimmingPrefix(while predicate: (Element) throws -> Bool) rethrows -> SubSequence {
        return try drop(while: predicate)
    }
}

extension Collection where Element: Equatable {
    /// An empty run is found before every element and at the end.
    func _ranges(of run: [Element], limit: Int) -> [Range<Index>] {
        let finder: _RunFinder<Element> = _RunFinder<Element>(run)
        var found: [Range<Index>] = []
        var start: Index = startIndex
        while found.count < limit, let range = finder.match(in: self, from: start) {
            found.append(range)
            if range.lowerBound == endIndex { break }
            start = range.isEmpty ? index(after: start) : range.upperBound
        }
        return found
    }

    @_disfavoredOverload func ranges<C: Collection>(of other: C) -> [Range<Index>] where C.Element == Element {
        return _ranges(of: other._toArray(), limit: Int.max)
    }

    @_disfavoredOverload func firstRange<C: Collection>(of other: C) -> Range<Index>? where C.Element == Element {
        return _ranges(of: other._toArray(), limit: 1).first
    }

    @_disfavoredOverload func contains<C: Collection>(_ other: C) -> Bool where C.Element == Element {
        return !firstRange(of: other)._isNil
    }

    @_disfavoredOverload func split<C: Collection>(
        separator: C, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [SubSequence] where C.Element == Element {
        var pieces: [SubSequence] = []
        var start: Index = startIndex
        for range in ranges(of: separator) where pieces.count < maxSplits {
            if start != range.lowerBound || !omittingEmptySubsequences { pieces.append(_slice(start, range.lowerBound)) }
            start = range.upperBound
        }
        if start != endIndex || !omittingEmptySubsequences { pieces.append(_slice(start, endIndex)) }
        return pieces
    }

    @_disfavoredOverload func trimmingPrefix<S: Sequence>(_ prefix: S) -> SubSequence where S.Element == Element {
        let run: [Element] = prefix._toArray()
        return dropFirst(starts(with: run) ? run.count : 0)
    }
}

extension RangeReplaceableCollection {
    mutating func trimPrefix(while predicate: (Element) throws -> Bool) rethrows {
        removeSubrange(startIndex..<(try _index(skipping: predicate)))
    }
}

extension RangeReplaceableCollection where Element: Equatable {
    mutating func trimPrefix<S: Sequence>(_ prefix: S) where S.Element == Element {
        removeSubrange(startIndex..<trimmingPrefix(prefix).startIndex)
    }

    @_disfavoredOverload func replacing<Old: Collection, New: Collection>(
        _ old: Old, with new: New, maxReplacements: Int = Int.max
    ) -> Self where Old.Element == Element, New.Element == Element {
        var result: Self = Self()
        var start: Index = startIndex
        for range in _ranges(of: old._toArray(), limit: maxReplacements) {
            result.append(contentsOf: _slice(start, range.lowerBound))
            result.append(contentsOf: new)
            start = range.upperBound
        }
        result.append(contentsOf: _slice(start, endIndex))
        return result
    }

    @_disfavoredOverload mutating func replace<Old: Collection, New: Collection>(
        _ old: Old, with new: New, maxReplacements: Int = Int.max
    ) where Old.Element == Element, New.Element == Element {
        self = replacing(old, with: new, maxReplacements: maxReplacements)
    }
}
