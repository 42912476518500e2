// sort.swift: a stable merge sort. If the comparison throws, every element is still there, in some order.

extension _Buffer {
    /// Runs that are in order already are kept. A run is merged with the one before it while that is of no greater
    /// order of size, which keeps merges even. A short buffer gets the comparisons that Swift makes, so a predicate
    /// that is not strict, such as `<=`, gives the same order.
    mutating func sort(by isOrdered: (Element, Element) throws -> Bool) rethrows {
        let total: Int = count
        if total < 2 { return }
        makeUnique()
        var starts: _Buffer<Int> = _Buffer<Int>()
        var spare: _Buffer<Element> = _Buffer<Element>()
        var depth: Int = 0
        var end: Int = 0
        while end < total {
            var start: Int = end
            end = try orderRun(from: start, atLeastTo: total < 64 ? total : Swift.min(start &+ 8, total), by: isOrdered)
            while depth > 0 {
                let previous: Int = starts[place: depth &- 1]
                if end < total && (start &- previous).leadingZeroBitCount < (end &- start).leadingZeroBitCount { break }
                try merge(previous, start, end, through: &spare, by: isOrdered)
                start = previous
                depth &-= 1
            }
            if end == total { return }
            if start == 0 && starts.capacity == 0 {
                starts = _Buffer<Int>(capacity: 48)
                spare = _Buffer<Element>(capacity: total)
            }
            _initialize(start, &starts[place: depth])
            depth &+= 1
        }
    }

    /// Finds the ascending or strictly descending run at `start`, leaves it ascending and lengthens it by insertion.
    /// It also takes in a last element or two, as when a queue is sorted after each addition. Gives its end.
    @inline(__always) mutating func orderRun(
        from start: Int, atLeastTo least: Int, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows -> Int {
        var descends: Bool = false
        var end: Int = start &+ 1
        refresh()
        while end < count {
            let falls: Bool = try isOrdered(self[end], self[end &- 1])
            if (end > start &+ 1)._and(falls != descends) { break }
            descends = falls
            end &+= 1
        }
        if descends { reverse(from: start, to: end) }
        let stop: Int = count &- end < 3 ? count : least
        while end < stop {
            try sink(end, notBelow: start, by: isOrdered)
            end &+= 1
        }
        return end
    }

    @inline(__always) mutating func sink(
        _ index: Int, notBelow floor: Int, by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        refresh()
        let element: Element = _take(&self[place: index])
        var i: Int = index
        defer { _initialize(element, &self[place: i]) }
        while i > floor, try isOrdered(element, self[i &- 1]) {
            move(from: i &- 1, to: i)
            i &-= 1
        }
    }

    /// Works from both ends, so that the processor has two comparisons under way. Each picks an index and not a
    /// branch, since it cannot be predicted. Neither end can use up a run in fewer steps than the shorter run has.
    /// The spare buffer holds only bits, and they are dropped if the comparison throws or contradicts itself.
    @inline(__always) mutating func merge(
        _ start: Int, _ middle: Int, _ end: Int, through spare: inout _Buffer<Element>,
        by isOrdered: (Element, Element) throws -> Bool
    ) rethrows {
        var left: Int = start
        var right: Int = middle
        var lastLeft: Int = middle &- 1
        var lastRight: Int = end &- 1
        var front: Int = start
        refresh()
        while (lastLeft &- left) | (lastRight &- right) >= 0 {
            let stop: Int = front &+ Swift.min(lastLeft &- left, lastRight &- right) &+ 1
            repeat {
                let takesRight: Int = try isOrdered(self[right], self[left])._word
                let takesLeft: Int = try isOrdered(self[lastRight], self[lastLeft])._word
                _initialize(_take(&self[place: _select(takesRight != 0, right, left)]), &spare[place: front])
                let last: Element = _take(&self[place: _select(takesLeft != 0, lastLeft, lastRight)])
                _initialize(last, &spare[place: lastLeft &+ lastRight &+ 1 &- middle])
                right &+= takesRight
                left &+= 1 &- takesRight
                lastLeft &-= takesLeft
                lastRight &+= takesLeft &- 1
                front &+= 1
            } while front != stop
        }
        let leftOver: Int = lastLeft &- left &+ 1
        let rightOver: Int = lastRight &- right &+ 1
        if leftOver | rightOver < 0 { return }
        move(from: _select(leftOver != 0, left, right), to: front, count: leftOver | rightOver)
        let back: Int = front &+ (leftOver | rightOver)
        _moveElements(&self[place: start], &spare[place: start], front &- start)
        _moveElements(&self[place: back], &spare[place: back], end &- back)
    }

    /// Gives the buffer a new name, so that no element that was read before is taken to be current.
    @_transparent mutating func refresh() { setCount(count) }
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
