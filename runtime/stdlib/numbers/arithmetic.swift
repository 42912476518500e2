// arithmetic.swift: the protocols that integers and floating-point numbers share.

protocol AdditiveArithmetic: Equatable {
    static var zero: Self { get }
    static func + (lhs: Self, rhs: Self) -> Self
    static func - (lhs: Self, rhs: Self) -> Self
    static func += (lhs: inout Self, rhs: Self)
    static func -= (lhs: inout Self, rhs: Self)
}

extension AdditiveArithmetic {
    static func += (lhs: inout Self, rhs: Self) { lhs = lhs + rhs }
    static func -= (lhs: inout Self, rhs: Self) { lhs = lhs - rhs }
    @_transparent static prefix func + (operand: Self) -> Self { return operand }
}

extension AdditiveArithmetic where Self: ExpressibleByIntegerLiteral {
    @_transparent static var zero: Self { return 0 }
}

protocol Numeric: AdditiveArithmetic, ExpressibleByIntegerLiteral {
    associatedtype Magnitude: Comparable, Numeric
    init?<T: BinaryInteger>(exactly source: T)
    var magnitude: Magnitude { get }
    static func * (lhs: Self, rhs: Self) -> Self
    static func *= (lhs: inout Self, rhs: Self)
}

protocol SignedNumeric: Numeric {
    static prefix func - (operand: Self) -> Self
    mutating func negate()
    /// Floating-point numbers clear the sign of zero too.
    static func _absolute(_ value: Self, isNegative: Bool) -> Self
}

extension SignedNumeric {
    static prefix func - (operand: Self) -> Self { return Self.zero - operand }
    mutating func negate() { self = -self }
    @_transparent static func _absolute(_ value: Self, isNegative: Bool) -> Self {
        return isNegative ? -value : value
    }
}

func abs<T: SignedNumeric & Comparable>(_ x: T) -> T {
    return T._absolute(x, isNegative: x < T.zero)
}

/// Division is declared once, for integers and floating-point numbers alike, to keep `/` cheap to resolve.
protocol _Divisible {
    static func / (lhs: Self, rhs: Self) -> Self
    static func /= (lhs: inout Self, rhs: Self)
}

/// What every builtin number does with one instruction.
@_native protocol _NativeNumber: Numeric, Comparable, _Divisible, _BuiltinIntegerLiteral {}

extension _NativeNumber {
    @_intrinsic("convert") init(_word: Int)
    @_transparent init() { self = Self(_word: 0) }
    @_transparent init(integerLiteral value: Self) { self = value }

    @_intrinsic("add") static func + (lhs: Self, rhs: Self) -> Self
    @_intrinsic("subtract") static func - (lhs: Self, rhs: Self) -> Self
    @_intrinsic("multiply") static func * (lhs: Self, rhs: Self) -> Self
    @_intrinsic("divide") static func / (lhs: Self, rhs: Self) -> Self
    @_intrinsic("add") static func += (lhs: inout Self, rhs: Self)
    @_intrinsic("subtract") static func -= (lhs: inout Self, rhs: Self)
    @_intrinsic("multiply") static func *= (lhs: inout Self, rhs: Self)
    @_intrinsic("divide") static func /= (lhs: inout Self, rhs: Self)

    @_intrinsic("equal") static func == (lhs: Self, rhs: Self) -> Bool
    @_intrinsic("not_equal") static func != (lhs: Self, rhs: Self) -> Bool
    @_intrinsic("less") static func < (lhs: Self, rhs: Self) -> Bool
    @_intrinsic("less_equal") static func <= (lhs: Self, rhs: Self) -> Bool
    @_intrinsic("greater") static func > (lhs: Self, rhs: Self) -> Bool
    @_intrinsic("greater_equal") static func >= (lhs: Self, rhs: Self) -> Bool
}

@_native protocol _NativeSignedNumber: _NativeNumber, SignedNumeric {}

extension _NativeSignedNumber {
    @_intrinsic("negate") static prefix func - (operand: Self) -> Self
}
