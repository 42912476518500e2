// sort.swift: a stable merge sort. If the comparison throws, every element is still there, in some order.

extension _Buffer {
    /// A short buffer gets the comparisons that Swift makes, so a predicate that is not strict, such as `<=`,
    /// gives the same order.
    mutating func sort(by isOrdered: (Element, Element) throws -> Bool) rethrows {
        let total: Int = count
        if total < 2 { return }
        makeUnique()
        setCount(total)
        let run: Int = try orderFirstRun(by: isOrdered)
        if run == total { return }
        let width: Int = total < 64 ? total : 4
        var i: Int = run
        while i < total {
            try sink(i, notBelow: total < 64 ? 0 : i & -4, by: isOrdered)
            i &+= 1
        }
        if width < total { try mergeRuns(of: width, by: isOrdered) }
    }

    /// The length of the ascending or strictly descending run at the start, which is left ascending.
    @inline(__always) mutating func orderFirstRun(by isOrdered: (Element, Element) throws -> Bool) rethrows -> Int {
        var descends: Bool = false
        var end: Int = 1
        while end < count {
            let falls: Bool = try isOrdered(self[end], self[end &- 1])
            if end > 1 && falls != descends { break }
            descends = falls
            end &+= 1
        }
        if descends {
            reverse(upTo: end)
            setCount(count)
        }
        return end
    }

    @inline(__always) mutating func sink(
        _ index: Int, notBelow floor: Int, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        var i: Int = index
        while i > floor, try isOrdered(self[i], self[i &- 1]) {
            exchange(i, i &- 1)
            setCount(count)
            i &-= 1
        }
    }

    /// Each pass copies the bits of all elements into the spare buffer, which owns them only once it is full.
    @inline(__always) mutating func mergeRuns(
        of firstWidth: Int, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        let total: Int = count
        var spare: _Buffer<Element> = _Buffer<Element>(capacity: total)
        var width: Int = firstWidth
        while width < total {
            var start: Int = 0
            while start < total {
                let middle: Int = Swift.min(start &+ width, total)
                let end: Int = Swift.min(middle &+ width, total)
                try merge(start, middle, end, into: &spare, by: isOrdered)
                start = end
            }
            spare.setCount(total)
            setCount(0)
            swap(&self, &spare)
            width &*= 2
        }
    }

    /// The comparison picks an index and not a branch, since it cannot be predicted.
    @inline(__always) mutating func merge(
        _ start: Int, _ middle: Int, _ end: Int, into target: inout _Buffer<Element>,
        by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        var left: Int = start
        var right: Int = middle
        var next: Int = start
        while (left < middle)._and(right < end) {
            let takesRight: Bool = try isOrdered(self[right], self[left])
            _moveElements(&target[place: next], &self[place: _select(takesRight, right, left)], 1)
            right &+= takesRight._word
            left &+= 1 &- takesRight._word
            next &+= 1
        }
        _moveElements(&target[place: next], &self[place: left < middle ? left : right], end &- next)
    }
}

extension Sequence {
    func sorted(by isOrdered: (Element, Element) throws -> Bool) rethrows -> [Element] {
        var result: [Element] = _toArray()
        try result._buffer.sort(by: isOrdered)
        return result
    }
}

extension Sequence where Element: Comparable {
    func sorted() -> [Element] {
        var result: [Element] = _toArray()
        Element._sort(&result._buffer)
        return result
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func sort(by isOrdered: (Element, Element) throws -> Bool) rethrows {
        _overwrite(startIndex..<endIndex, with: try sorted(by: isOrdered))
    }
}

extension MutableCollection where Self: RandomAccessCollection, Element: Comparable {
    mutating func sort() { _overwrite(startIndex..<endIndex, with: sorted()) }
}

extension Array {
    mutating func sort(by isOrdered: (Element, Element) throws -> Bool) rethrows { try _buffer.sort(by: isOrdered) }
}

extension Array where Element: Comparable {
    mutating func sort() { Element._sort(&_buffer) }
}
