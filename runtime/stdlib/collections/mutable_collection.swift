// mutable_collection.swift: collections whose elements can change, and the algorithms that reorder them.

protocol MutableCollection<Element>: Collection where SubSequence: MutableCollection {
    subscript(position: Index) -> Element { get set }
    subscript(bounds: Range<Index>) -> SubSequence { get set }
    mutating func swapAt(_ i: Index, _ j: Index)
}

extension MutableCollection where SubSequence == Slice<Self> {
    subscript(bounds: Range<Index>) -> Slice<Self> {
        get {
            _checkBounds(bounds)
            return Slice<Self>(base: self, bounds: bounds)
        }
        set { _overwrite(bounds, with: newValue) }
    }
}

extension MutableCollection {
    subscript<R: RangeExpression>(range: R) -> SubSequence where R.Bound == Index {
        get {
            let bounds: Range<Index> = range.relative(to: self)
            return self[bounds]
        }
        set {
            let bounds: Range<Index> = range.relative(to: self)
            self[bounds] = newValue
        }
    }

    subscript(everything: UnboundedRange) -> SubSequence {
        get { return _slice(startIndex, endIndex) }
        set { self[Range<Index>(_unchecked: startIndex, endIndex)] = newValue }
    }

    mutating func _overwrite<S: Sequence>(_ bounds: Range<Index>, with source: S) where S.Element == Element {
        var position: Index = bounds.lowerBound
        for element in source {
            _trapIf(position == bounds.upperBound, "Cannot replace a slice with a longer one")
            self[position] = element
            position = index(after: position)
        }
        _trapIf(position != bounds.upperBound, "Cannot replace a slice with a shorter one")
    }

    mutating func swapAt(_ i: Index, _ j: Index) {
        if i == j { return }
        let element: Element = self[i]
        self[i] = self[j]
        self[j] = element
    }

    /// Keeps the order of the first part.
    mutating func partition(by belongsInSecond: (Element) throws -> Bool) rethrows -> Index {
        guard var boundary = try firstIndex(where: belongsInSecond) else { return endIndex }
        var position: Index = index(after: boundary)
        while position != endIndex {
            if try !belongsInSecond(self[position]) {
                swapAt(boundary, position)
                boundary = index(after: boundary)
            }
            position = index(after: position)
        }
        return boundary
    }
}

extension MutableCollection where Self: BidirectionalCollection {
    mutating func reverse() {
        if isEmpty { return }
        var low: Index = startIndex
        var high: Index = index(before: endIndex)
        while low < high {
            swapAt(low, high)
            low = index(after: low)
            high = index(before: high)
        }
    }

    /// Works inward from both ends, which takes fewer swaps.
    mutating func partition(by belongsInSecond: (Element) throws -> Bool) rethrows -> Index {
        var low: Index = startIndex
        var high: Index = endIndex
        while low < high {
            if try belongsInSecond(self[low]) {
                repeat { high = index(before: high) } while try low < high && belongsInSecond(self[high])
                if low == high { break }
                swapAt(low, high)
            }
            low = index(after: low)
        }
        return low
    }
}
