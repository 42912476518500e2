// stride.swift: values that can be stepped through, and the sequences that do so.

protocol Strideable<Stride>: Comparable {
    associatedtype Stride: SignedNumeric, Comparable
    func distance(to other: Self) -> Stride
    func advanced(by n: Stride) -> Self
    /// Asked only of a value that is below some other.
    var _successor: Self { get }
    /// What follows the current value, unless that lies beyond the end.
    static func _step(_ progress: _StrideIterator<Self>) -> Self?
}

extension Strideable {
    static func < (lhs: Self, rhs: Self) -> Bool { return lhs.distance(to: rhs) > Stride.zero }
    var _successor: Self { return advanced(by: 1) }

    static func _step(_ progress: _StrideIterator<Self>) -> Self? {
        return progress.bounded(progress.current.advanced(by: progress.stride))
    }
}

struct _StrideIterator<Element: Strideable>: IteratorProtocol {
    let start: Element
    let end: Element
    let stride: Element.Stride
    let includesEnd: Bool
    var current: Element
    var steps: Int
    var hasStarted: Bool

    @inline(__always) init(from start: Element, to end: Element, by stride: Element.Stride, includesEnd: Bool) {
        _trapIf(stride == Element.Stride.zero, "Stride size must not be zero")
        self.start = start
        self.end = end
        self.stride = stride
        self.includesEnd = includesEnd
        current = start
        steps = 0
        hasStarted = false
    }

    @inline(__always) func bounded(_ value: Element) -> Element? {
        if stride > Element.Stride.zero {
            if includesEnd ? value > end : value >= end { return nil }
        } else {
            if includesEnd ? value < end : value <= end { return nil }
        }
        return value
    }

    /// Each way into a loop knows whether it has started, so the test goes away.
    @inline(__always) mutating func next() -> Element? {
        guard let value = hasStarted ? Element._step(self) : bounded(start) else { return nil }
        hasStarted = true
        current = value
        steps &+= 1
        return value
    }
}

struct StrideTo<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>
    let _first: _StrideIterator<Element>

    @_transparent func makeIterator() -> _StrideIterator<Element> { return _first }
}

struct StrideThrough<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>
    let _first: _StrideIterator<Element>

    @_transparent func makeIterator() -> _StrideIterator<Element> { return _first }
}

func stride<T: Strideable>(from start: T, to end: T, by stride: T.Stride) -> StrideTo<T> {
    return StrideTo<T>(_first: _StrideIterator<T>(from: start, to: end, by: stride, includesEnd: false))
}

func stride<T: Strideable>(from start: T, through end: T, by stride: T.Stride) -> StrideThrough<T> {
    return StrideThrough<T>(_first: _StrideIterator<T>(from: start, to: end, by: stride, includesEnd: true))
}
