// integer_protocols.swift: what integers can do, and all of it that can be written once for any width.
//
// No integer is wider than 64 bits, so conversions go through `_word`.

protocol BinaryInteger: Hashable, Numeric, Strideable, CustomStringConvertible, _Divisible, _BuiltinIntegerLiteral
where Magnitude: BinaryInteger, Magnitude.Magnitude == Magnitude {
    static var isSigned: Bool { get }
    static var _bitWidth: Int { get }
    /// The bits, extended to 64 as the type's sign asks.
    var _word: Int { get }
    var trailingZeroBitCount: Int { get }

    static func % (lhs: Self, rhs: Self) -> Self
    static func & (lhs: Self, rhs: Self) -> Self
    static func | (lhs: Self, rhs: Self) -> Self
    static func ^ (lhs: Self, rhs: Self) -> Self
    static func %= (lhs: inout Self, rhs: Self)
    static func &= (lhs: inout Self, rhs: Self)
    static func |= (lhs: inout Self, rhs: Self)
    static func ^= (lhs: inout Self, rhs: Self)
    static prefix func ~ (operand: Self) -> Self

    /// These take the amount modulo the width.
    func _shiftedLeft(_ amount: Int) -> Self
    func _shiftedRight(_ amount: Int) -> Self
}

protocol FixedWidthInteger: BinaryInteger, LosslessStringConvertible
where Magnitude: FixedWidthInteger & UnsignedInteger, Stride: FixedWidthInteger & SignedInteger {
    static var bitWidth: Int { get }
    static var min: Self { get }
    static var max: Self { get }
    var nonzeroBitCount: Int { get }
    var leadingZeroBitCount: Int { get }

    static func &+ (lhs: Self, rhs: Self) -> Self
    static func &- (lhs: Self, rhs: Self) -> Self
    static func &* (lhs: Self, rhs: Self) -> Self
    static func &+= (lhs: inout Self, rhs: Self)
    static func &-= (lhs: inout Self, rhs: Self)
    static func &*= (lhs: inout Self, rhs: Self)

    func _addOverflows(_ other: Self) -> Bool
    func _subtractOverflows(_ other: Self) -> Bool
    func _multiplyOverflows(_ other: Self) -> Bool
    func _multipliedHigh(by other: Self) -> Self
}

protocol SignedInteger: BinaryInteger, SignedNumeric {}
protocol UnsignedInteger: BinaryInteger {}

// Conversions.
extension BinaryInteger {
    @_transparent init<T: BinaryInteger>(truncatingIfNeeded source: T) { self = Self(_word: source._word) }

    init<T: BinaryInteger>(_ source: T) {
        self = Self(_word: source._word)
        _trapIf(!_equals(source), "Not enough bits to represent the passed value")
    }

    init?<T: BinaryInteger>(exactly source: T) {
        let value: Self = Self(_word: source._word)
        if !value._equals(source) { return nil }
        self = value
    }

    init<T: BinaryInteger>(clamping source: T) {
        let value: Self = Self(_word: source._word)
        self = value._equals(source) ? value : source._isNegative ? Self._least : ~Self._least
    }

    init<T: BinaryFloatingPoint>(_ source: T) {
        let value: Double = source._double
        _trapIf(!Self._canHold(value), "Floating-point value cannot be converted: it is not finite or out of range")
        self = Self(_word: Self.isSigned ? value._truncatedSigned : value._truncatedUnsigned._word)
    }

    init?<T: BinaryFloatingPoint>(exactly source: T) {
        let value: Double = source._double
        if !Self._canHold(value) || _trunc(value) != value { return nil }
        self = Self(value)
    }

    static func _canHold(_ value: Double) -> Bool {
        let half: Double = Double(_unsigned: UInt64(_word: 1)._shiftedLeft(_bitWidth &- 1))
        if isSigned { return (value < half)._and((value >= -half)._or(value > -half - 1.0)) }
        return (value < half * 2.0)._and(value > -1.0)
    }

    static var _least: Self { return Self(_word: isSigned._word)._shiftedLeft(_bitWidth &- 1) }
    @_transparent var _isNegative: Bool { return Self.isSigned._and(_word < 0) }

    @_transparent func _equals<T: BinaryInteger>(_ other: T) -> Bool {
        return (_word == other._word)._and((Self.isSigned == T.isSigned)._or(_word >= 0))
    }

    func _isLess<T: BinaryInteger>(than other: T) -> Bool {
        if _isNegative != other._isNegative { return _isNegative }
        return UInt(_word: _word) < UInt(_word: other._word)
    }

    @_disfavoredOverload static func == <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool { return lhs._equals(rhs) }
    @_disfavoredOverload static func != <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool { return !lhs._equals(rhs) }
    @_disfavoredOverload static func < <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool {
        return lhs._isLess(than: rhs)
    }
    @_disfavoredOverload static func <= <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool {
        return !rhs._isLess(than: lhs)
    }
    @_disfavoredOverload static func > <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool {
        return rhs._isLess(than: lhs)
    }
    @_disfavoredOverload static func >= <T: BinaryInteger>(lhs: Self, rhs: T) -> Bool {
        return !lhs._isLess(than: rhs)
    }
}

func numericCast<T: BinaryInteger, U: BinaryInteger>(_ value: T) -> U { return U(value) }

// Shifts. A negative amount goes the other way, and one beyond the width shifts everything out.
extension BinaryInteger {
    static func << <T: BinaryInteger>(lhs: Self, rhs: T) -> Self {
        if UInt(_word: rhs._word) < UInt(_word: _bitWidth) { return lhs._shiftedLeft(rhs._word) }
        return Self(_word: _shiftFar(lhs._word, isSigned, rhs._word, rhs._isNegative, true))
    }

    static func >> <T: BinaryInteger>(lhs: Self, rhs: T) -> Self {
        if UInt(_word: rhs._word) < UInt(_word: _bitWidth) { return lhs._shiftedRight(rhs._word) }
        return Self(_word: _shiftFar(lhs._word, isSigned, rhs._word, rhs._isNegative, false))
    }

    @_transparent static func <<= <T: BinaryInteger>(lhs: inout Self, rhs: T) { lhs = lhs << rhs }
    @_transparent static func >>= <T: BinaryInteger>(lhs: inout Self, rhs: T) { lhs = lhs >> rhs }
}

@_runtime("apus_shift_far") @_pure
func _shiftFar(_ word: Int, _ isSigned: Bool, _ amount: Int, _ isAmountNegative: Bool, _ isLeft: Bool) -> Int

extension BinaryInteger {
    typealias Words = CollectionOfOne<UInt>

    var bitWidth: Int { return Self._bitWidth }
    var description: String { return String(_integer: self) }
    var words: CollectionOfOne<UInt> { return CollectionOfOne<UInt>(UInt(_word: _word)) }

    func hash(into hasher: inout Hasher) { hasher._mix(_word) }
    func signum() -> Self { return Self(_word: (self > Self.zero)._word &- _isNegative._word) }
    func quotientAndRemainder(dividingBy other: Self) -> (quotient: Self, remainder: Self) {
        return (quotient: self / other, remainder: self % other)
    }

    func isMultiple(of other: Self) -> Bool {
        if other == Self.zero { return self == Self.zero }
        return (other._isNegative && other._word == -1) || self % other == Self.zero
    }

    func advanced(by n: Int) -> Self {
        if Self.isSigned || Self._bitWidth < 64 { return Self(_word + n) }
        return n < 0 ? self - Self(_word: 0 &- n) : self + Self(_word: n)
    }

    func distance(to other: Self) -> Int {
        if Self.isSigned || Self._bitWidth < 64 { return other._word - _word }
        return self > other ? -Int(self - other) : Int(other - self)
    }
}

extension FixedWidthInteger {
    @_transparent static var _bitWidth: Int { return bitWidth }

    @_transparent static func &<< <T: BinaryInteger>(lhs: Self, rhs: T) -> Self { return lhs._shiftedLeft(rhs._word) }
    @_transparent static func &>> <T: BinaryInteger>(lhs: Self, rhs: T) -> Self {
        return lhs._shiftedRight(rhs._word)
    }
    @_transparent static func &<<= <T: BinaryInteger>(lhs: inout Self, rhs: T) { lhs = lhs &<< rhs }
    @_transparent static func &>>= <T: BinaryInteger>(lhs: inout Self, rhs: T) { lhs = lhs &>> rhs }

    func addingReportingOverflow(_ other: Self) -> (partialValue: Self, overflow: Bool) {
        return (partialValue: self &+ other, overflow: _addOverflows(other))
    }

    func subtractingReportingOverflow(_ other: Self) -> (partialValue: Self, overflow: Bool) {
        return (partialValue: self &- other, overflow: _subtractOverflows(other))
    }

    func multipliedReportingOverflow(by other: Self) -> (partialValue: Self, overflow: Bool) {
        return (partialValue: self &* other, overflow: _multiplyOverflows(other))
    }

    func dividedReportingOverflow(by other: Self) -> (partialValue: Self, overflow: Bool) {
        if other == Self.zero || _quotientOverflows(other) { return (partialValue: self, overflow: true) }
        return (partialValue: self / other, overflow: false)
    }

    func remainderReportingOverflow(dividingBy other: Self) -> (partialValue: Self, overflow: Bool) {
        if other == Self.zero { return (partialValue: self, overflow: true) }
        if _quotientOverflows(other) { return (partialValue: Self.zero, overflow: true) }
        return (partialValue: self % other, overflow: false)
    }

    func _quotientOverflows(_ other: Self) -> Bool { return Self.isSigned && self == Self.min && other._word == -1 }

    func multipliedFullWidth(by other: Self) -> (high: Self, low: Magnitude) {
        return (high: _multipliedHigh(by: other), low: Magnitude(_word: (self &* other)._word))
    }

    func dividingFullWidth(_ dividend: (high: Self, low: Magnitude)) -> (quotient: Self, remainder: Self) {
        _trapIf(self == Self.zero, "Division by zero")
        let result: (Int, Int) = _divideWide(dividend.high._word, dividend.low._word, _word, Self.bitWidth, Self.isSigned)
        return (quotient: Self(_word: result.0), remainder: Self(_word: result.1))
    }

    var byteSwapped: Self {
        return Self(_word: UInt(_word: _swapBytes(_word))._shiftedRight(64 &- Self.bitWidth)._word)
    }
    var littleEndian: Self { return self }
    var bigEndian: Self { return byteSwapped }
    init(littleEndian value: Self) { self = value }
    init(bigEndian value: Self) { self = value.byteSwapped }

    init?(_ description: String) { self.init(description, radix: 10) }

    init?<S: StringProtocol>(_ text: S, radix: Int = 10) {
        _trapIf((radix < 2)._or(radix > 36), "Radix not in range 2...36")
        let parsed: (Int, Bool) = _parseInteger(text._base, text._start, text._end, radix, Self.isSigned)
        let value: Self = Self(_word: parsed.0)
        if !parsed.1 || value._word != parsed.0 { return nil }
        self = value
    }
}

@_runtime("apus_divide_wide")
func _divideWide(_ high: Int, _ low: Int, _ divisor: Int, _ width: Int, _ isSigned: Bool) -> (Int, Int)
@_runtime("apus_swap_bytes") @_pure func _swapBytes(_ word: Int) -> Int
@_runtime("apus_parse_integer") @_pure
func _parseInteger(_ text: String, _ start: Int, _ end: Int, _ radix: Int, _ isSigned: Bool) -> (Int, Bool)
