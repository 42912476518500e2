// stride.swift: values that can be stepped through, and the sequences that do so.

protocol Strideable<Stride>: Comparable {
    associatedtype Stride: SignedNumeric, Comparable
    func distance(to other: Self) -> Stride
    func advanced(by n: Stride) -> Self
    /// Asked only of a value that is below some other.
    var _successor: Self { get }
    /// How many values a stride has, if that is easy to tell; or else zero.
    static func _count(of stride: _StrideIterator<Self>) -> Int
    /// The value that the stride has reached, unless that lies beyond its end.
    static func _value(of stride: _StrideIterator<Self>) -> Self?
}

extension Strideable {
    static func < (lhs: Self, rhs: Self) -> Bool { return lhs.distance(to: rhs) > Stride.zero }
    var _successor: Self { return advanced(by: 1) }

    static func _count(of stride: _StrideIterator<Self>) -> Int { return 0 }

    static func _value(of stride: _StrideIterator<Self>) -> Self? {
        return stride.bounded(stride.steps == 0 ? stride.start : stride.previous.advanced(by: stride.stride))
    }
}

struct _StrideIterator<Element: Strideable>: IteratorProtocol {
    let start: Element
    let end: Element
    let stride: Element.Stride
    let includesEnd: Bool
    var previous: Element
    var steps: Int
    var count: Int

    @inline(__always) init(from start: Element, to end: Element, by stride: Element.Stride, includesEnd: Bool) {
        _trapIf(stride == Element.Stride.zero, "Stride size must not be zero")
        self.start = start
        self.end = end
        self.stride = stride
        self.includesEnd = includesEnd
        previous = start
        steps = 0
        count = 0
        count = Element._count(of: self)
    }

    @inline(__always) func bounded(_ value: Element) -> Element? {
        if stride > Element.Stride.zero {
            if includesEnd ? value > end : value >= end { return nil }
        } else {
            if includesEnd ? value < end : value <= end { return nil }
        }
        return value
    }

    @inline(__always) mutating func next() -> Element? {
        guard let value = Element._value(of: self) else { return nil }
        previous = value
        steps = steps._plus(1)
        return value
    }
}

struct StrideTo<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>
    let _first: _StrideIterator<Element>

    var underestimatedCount: Int { return _first.count }
    @_transparent func makeIterator() -> _StrideIterator<Element> { return _first }
}

struct StrideThrough<Element: Strideable>: Sequence {
    typealias Iterator = _StrideIterator<Element>
    let _first: _StrideIterator<Element>

    var underestimatedCount: Int { return _first.count }
    @_transparent func makeIterator() -> _StrideIterator<Element> { return _first }
}

func stride<T: Strideable>(from start: T, to end: T, by stride: T.Stride) -> StrideTo<T> {
    return StrideTo<T>(_first: _StrideIterator<T>(from: start, to: end, by: stride, includesEnd: false))
}

func stride<T: Strideable>(from start: T, through end: T, by stride: T.Stride) -> StrideThrough<T> {
    return StrideThrough<T>(_first: _StrideIterator<T>(from: start, to: end, by: stride, includesEnd: true))
}
