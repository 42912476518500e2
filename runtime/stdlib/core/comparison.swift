// comparison.swift: equality and order.

/// The derived operators are requirements, so that a scalar can meet each with one instruction.
protocol Equatable {
    static func == (lhs: Self, rhs: Self) -> Bool
    static func != (lhs: Self, rhs: Self) -> Bool
}

extension Equatable {
    @_transparent static func != (lhs: Self, rhs: Self) -> Bool { return !(lhs == rhs) }
}

@_transparent func ~= <T: Equatable>(pattern: T, value: T) -> Bool { return pattern == value }

protocol Comparable: Equatable {
    static func < (lhs: Self, rhs: Self) -> Bool
    static func <= (lhs: Self, rhs: Self) -> Bool
    static func > (lhs: Self, rhs: Self) -> Bool
    static func >= (lhs: Self, rhs: Self) -> Bool
    /// Lets a type sort itself faster than by calling `<`.
    static func _sort(_ elements: inout _Buffer<Self>)
}

extension Comparable {
    @_transparent static func <= (lhs: Self, rhs: Self) -> Bool { return !(rhs < lhs) }
    @_transparent static func > (lhs: Self, rhs: Self) -> Bool { return rhs < lhs }
    @_transparent static func >= (lhs: Self, rhs: Self) -> Bool { return !(lhs < rhs) }

    static func _sort(_ elements: inout _Buffer<Self>) {
        elements.sort { (a: Self, b: Self) -> Bool in a < b }
    }
}

func min<T: Comparable>(_ x: T, _ y: T) -> T { return y < x ? y : x }
func max<T: Comparable>(_ x: T, _ y: T) -> T { return y >= x ? y : x }
func min<T: Comparable>(_ x: T, _ y: T, _ z: T) -> T { return min(min(x, y), z) }
func max<T: Comparable>(_ x: T, _ y: T, _ z: T) -> T { return max(max(x, y), z) }

func min<T: Comparable>(_ x: T, _ y: T, _ z: T, _ w: T, _ rest: T...) -> T {
    var least: T = min(min(x, y, z), w)
    for value in rest { least = min(least, value) }
    return least
}

func max<T: Comparable>(_ x: T, _ y: T, _ z: T, _ w: T, _ rest: T...) -> T {
    var greatest: T = max(max(x, y, z), w)
    for value in rest { greatest = max(greatest, value) }
    return greatest
}
