// range.swift: half-open, closed and one-sided ranges.

protocol RangeExpression<Bound> {
    associatedtype Bound: Comparable
    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound
    func contains(_ element: Bound) -> Bool
}

extension RangeExpression {
    @_transparent static func ~= (pattern: Self, value: Bound) -> Bool { return pattern.contains(value) }
}

extension Comparable {
    @_transparent static func ..< (lower: Self, upper: Self) -> Range<Self> {
        _trapIf(!(lower <= upper), "Range requires lowerBound <= upperBound")
        return Range<Self>(_unchecked: lower, upper)
    }

    @_transparent static func ... (lower: Self, upper: Self) -> ClosedRange<Self> {
        _trapIf(!(lower <= upper), "Range requires lowerBound <= upperBound")
        return ClosedRange<Self>(_unchecked: lower, upper)
    }

    static prefix func ..< (upper: Self) -> PartialRangeUpTo<Self> { return PartialRangeUpTo<Self>(upper) }
    static prefix func ... (upper: Self) -> PartialRangeThrough<Self> { return PartialRangeThrough<Self>(upper) }
    static postfix func ... (lower: Self) -> PartialRangeFrom<Self> { return PartialRangeFrom<Self>(lower) }
}

struct Range<Bound: Comparable>: RangeExpression, Equatable, CustomStringConvertible, CustomDebugStringConvertible {
    let lowerBound: Bound
    let upperBound: Bound

    @_transparent init(_unchecked lower: Bound, _ upper: Bound) {
        lowerBound = lower
        upperBound = upper
    }

    init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) { self = bounds.lower..<bounds.upper }

    var isEmpty: Bool { return lowerBound == upperBound }
    var description: String { return "\(lowerBound)..<\(upperBound)" }
    var debugDescription: String {
        return "Range(\(String(reflecting: lowerBound))..<\(String(reflecting: upperBound)))"
    }

    func contains(_ element: Bound) -> Bool { return lowerBound <= element && element < upperBound }
    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound { return self }

    func contains(_ other: Range<Bound>) -> Bool {
        return other.isEmpty || (lowerBound <= other.lowerBound && other.upperBound <= upperBound)
    }

    func overlaps(_ other: Range<Bound>) -> Bool {
        return Swift.max(lowerBound, other.lowerBound) < Swift.min(upperBound, other.upperBound)
    }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        return !isEmpty && other.lowerBound < upperBound && lowerBound <= other.upperBound
    }

    func clamped(to limits: Range<Bound>) -> Range<Bound> {
        let low: Bound = limits.lowerBound
        let high: Bound = limits.upperBound
        return Range<Bound>(_unchecked: _clamp(lowerBound, low, high), _clamp(upperBound, low, high))
    }

    static func == (lhs: Range<Bound>, rhs: Range<Bound>) -> Bool {
        return lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

func _clamp<T: Comparable>(_ value: T, _ low: T, _ high: T) -> T { return min(max(value, low), high) }

extension Range: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

struct _RangeIterator<Element: Strideable>: IteratorProtocol {
    var current: Element
    let end: Element

    @_transparent mutating func next() -> Element? {
        let value: Element = current
        if value >= end { return nil }
        current = value._successor
        return value
    }
}

extension Range: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Index = Bound
    typealias Iterator = _RangeIterator<Bound>
    typealias SubSequence = Range<Bound>
    typealias Indices = Range<Bound>

    init(_ other: ClosedRange<Bound>) { self.init(_unchecked: other.lowerBound, other.upperBound.advanced(by: 1)) }

    @_transparent var startIndex: Bound { return lowerBound }
    @_transparent var endIndex: Bound { return upperBound }
    var indices: Range<Bound> { return self }

    @_transparent func makeIterator() -> _RangeIterator<Bound> {
        return _RangeIterator<Bound>(current: lowerBound, end: upperBound)
    }

    subscript(position: Bound) -> Bound {
        _trapIf(position < lowerBound || position >= upperBound, "Index out of range")
        return position
    }

    subscript(bounds: Range<Bound>) -> Range<Bound> { return bounds }
    func _lookUp(_ element: Bound) -> Bool? { return contains(element) }
    func firstIndex(of element: Bound) -> Bound? { return contains(element) ? element : nil }
    func lastIndex(of element: Bound) -> Bound? { return firstIndex(of: element) }

    func index(after i: Bound) -> Bound { return i.advanced(by: 1) }
    func index(before i: Bound) -> Bound { return i.advanced(by: -1) }
    func index(_ i: Bound, offsetBy distance: Int) -> Bound { return i.advanced(by: Bound.Stride(distance)) }
    func distance(from start: Bound, to end: Bound) -> Int { return start.distance(to: end)._word }

    func _previous(_ position: inout Bound) -> Bound? {
        if position <= lowerBound { return nil }
        position = position.advanced(by: -1)
        return position
    }
}

struct ClosedRange<Bound: Comparable>: RangeExpression, Equatable, CustomStringConvertible,
    CustomDebugStringConvertible
{
    let lowerBound: Bound
    let upperBound: Bound

    @_transparent init(_unchecked lower: Bound, _ upper: Bound) {
        lowerBound = lower
        upperBound = upper
    }

    init(uncheckedBounds bounds: (lower: Bound, upper: Bound)) { self = bounds.lower...bounds.upper }

    var isEmpty: Bool { return false }
    var description: String { return "\(lowerBound)...\(upperBound)" }
    var debugDescription: String {
        return "ClosedRange(\(String(reflecting: lowerBound))...\(String(reflecting: upperBound)))"
    }

    func contains(_ element: Bound) -> Bool { return lowerBound <= element && element <= upperBound }

    func contains(_ other: ClosedRange<Bound>) -> Bool {
        return lowerBound <= other.lowerBound && other.upperBound <= upperBound
    }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        return Range<Bound>(_unchecked: lowerBound, collection.index(after: upperBound))
    }

    func overlaps(_ other: Range<Bound>) -> Bool { return other.overlaps(self) }

    func overlaps(_ other: ClosedRange<Bound>) -> Bool {
        return other.lowerBound <= upperBound && lowerBound <= other.upperBound
    }

    func clamped(to limits: ClosedRange<Bound>) -> ClosedRange<Bound> {
        let low: Bound = limits.lowerBound
        let high: Bound = limits.upperBound
        return ClosedRange<Bound>(_unchecked: _clamp(lowerBound, low, high), _clamp(upperBound, low, high))
    }

    static func == (lhs: ClosedRange<Bound>, rhs: ClosedRange<Bound>) -> Bool {
        return lhs.lowerBound == rhs.lowerBound && lhs.upperBound == rhs.upperBound
    }
}

extension ClosedRange: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher.combine(lowerBound)
        hasher.combine(upperBound)
    }
}

struct _ClosedRangeIterator<Element: Strideable>: IteratorProtocol {
    var current: Element
    let last: Element
    var isFinished: Bool

    @_transparent mutating func next() -> Element? {
        if isFinished { return nil }
        let value: Element = current
        if value < last {
            current = value._successor
        } else {
            isFinished = true
        }
        return value
    }
}

/// The end lies past the upper bound, for which the type may have no room.
struct _ClosedRangeIndex<Bound: Comparable>: Comparable {
    let value: Bound
    let isPast: Bool

    @_transparent static func == (lhs: _ClosedRangeIndex<Bound>, rhs: _ClosedRangeIndex<Bound>) -> Bool {
        return (lhs.value == rhs.value)._and(lhs.isPast == rhs.isPast)
    }

    static func < (lhs: _ClosedRangeIndex<Bound>, rhs: _ClosedRangeIndex<Bound>) -> Bool {
        return !lhs.isPast && (rhs.isPast || lhs.value < rhs.value)
    }
}

extension _ClosedRangeIndex: Hashable where Bound: Hashable {
    func hash(into hasher: inout Hasher) { hasher.combine(value) }
}

extension ClosedRange: Sequence, Collection, BidirectionalCollection, RandomAccessCollection
where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Index = _ClosedRangeIndex<Bound>
    typealias Iterator = _ClosedRangeIterator<Bound>
    typealias SubSequence = Slice<ClosedRange<Bound>>
    typealias Indices = DefaultIndices<ClosedRange<Bound>>

    init(_ other: Range<Bound>) {
        _trapIf(other.isEmpty, "Can't form an empty closed range")
        self.init(_unchecked: other.lowerBound, other.upperBound.advanced(by: -1))
    }

    var count: Int { return lowerBound.distance(to: upperBound)._word + 1 }
    var startIndex: Index { return Index(value: lowerBound, isPast: false) }
    var endIndex: Index { return Index(value: upperBound, isPast: true) }
    func _lookUp(_ element: Bound) -> Bool? { return contains(element) }

    @_transparent func makeIterator() -> _ClosedRangeIterator<Bound> {
        return _ClosedRangeIterator<Bound>(current: lowerBound, last: upperBound, isFinished: false)
    }

    subscript(position: Index) -> Bound {
        _trapIf(position.isPast, "Index out of range")
        return position.value
    }

    func index(after i: Index) -> Index {
        return self[i] < upperBound ? Index(value: i.value._successor, isPast: false) : endIndex
    }

    func index(before i: Index) -> Index {
        var position: Index = i
        _trapIf(_previous(&position)._isNil, "Index out of range")
        return position
    }

    func _previous(_ position: inout Index) -> Bound? {
        if !position.isPast && position.value <= lowerBound { return nil }
        position = Index(value: position.value.advanced(by: Bound.Stride(_word: position.isPast._word &- 1)), isPast: false)
        return position.value
    }

    func index(_ i: Index, offsetBy distance: Int) -> Index {
        let steps: Int = distance + i.isPast._word
        if steps > 0 && i.value.distance(to: upperBound)._word == steps - 1 { return endIndex }
        let value: Bound = i.value.advanced(by: Bound.Stride(steps))
        _trapIf(!contains(value), "Index out of range")
        return Index(value: value, isPast: false)
    }

    func distance(from start: Index, to end: Index) -> Int {
        return start.value.distance(to: end.value)._word + (end.isPast._word &- start.isPast._word)
    }

    func firstIndex(of element: Bound) -> Index? { return contains(element) ? Index(value: element, isPast: false) : nil }
}

struct PartialRangeUpTo<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    init(_ upperBound: Bound) { self.upperBound = upperBound }
    func contains(_ element: Bound) -> Bool { return element < upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        return collection.startIndex..<upperBound
    }
}

struct PartialRangeThrough<Bound: Comparable>: RangeExpression {
    let upperBound: Bound

    init(_ upperBound: Bound) { self.upperBound = upperBound }
    func contains(_ element: Bound) -> Bool { return element <= upperBound }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        return collection.startIndex..<collection.index(after: upperBound)
    }
}

struct PartialRangeFrom<Bound: Comparable>: RangeExpression {
    let lowerBound: Bound

    init(_ lowerBound: Bound) { self.lowerBound = lowerBound }
    func contains(_ element: Bound) -> Bool { return lowerBound <= element }

    func relative<C: Collection>(to collection: C) -> Range<Bound> where C.Index == Bound {
        return lowerBound..<collection.endIndex
    }
}

struct _EndlessIterator<Element: Strideable>: IteratorProtocol {
    var current: Element

    mutating func next() -> Element? {
        let value: Element = current
        current = value.advanced(by: 1)
        return value
    }
}

extension PartialRangeFrom: Sequence where Bound: Strideable, Bound.Stride: SignedInteger {
    typealias Element = Bound
    typealias Iterator = _EndlessIterator<Bound>

    func makeIterator() -> _EndlessIterator<Bound> { return _EndlessIterator<Bound>(current: lowerBound) }
}

/// The `...` of `items[...]` is this operator, passed as a function.
enum UnboundedRange_ {
    static postfix func ... (operand: UnboundedRange_) {}
}

typealias UnboundedRange = (UnboundedRange_) -> Void
