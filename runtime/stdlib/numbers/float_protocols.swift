// float_protocols.swift: what floating-point numbers can do. A Double holds any Float exactly, so most of it is
// written once, through `_double`.

enum FloatingPointSign: Int {
    case plus
    case minus
}

enum FloatingPointRoundingRule {
    case toNearestOrAwayFromZero
    case toNearestOrEven
    case up
    case down
    case towardZero
    case awayFromZero
}

protocol FloatingPoint: SignedNumeric, Strideable, Hashable, _Divisible, _BuiltinFloatLiteral, _BuiltinIntegerLiteral
where Magnitude == Self {
    static var pi: Self { get }
    static var greatestFiniteMagnitude: Self { get }
    static var leastNormalMagnitude: Self { get }
    static var leastNonzeroMagnitude: Self { get }
    static var ulpOfOne: Self { get }
    init(_unsigned: UInt64)
    var _double: Double { get }
    var nextUp: Self { get }
    func squareRoot() -> Self
}

protocol BinaryFloatingPoint: FloatingPoint, ExpressibleByFloatLiteral {
    associatedtype RawSignificand: UnsignedInteger
    static var significandBitCount: Int { get }
    static var exponentBitCount: Int { get }
    var exponentBitPattern: UInt { get }
    var significandBitPattern: RawSignificand { get }
}

@_runtime("floor") @_pure func _floor(_ x: Double) -> Double
@_runtime("ceil") @_pure func _ceil(_ x: Double) -> Double
@_runtime("trunc") @_pure func _trunc(_ x: Double) -> Double
@_runtime("round") @_pure func _round(_ x: Double) -> Double
@_runtime("rint") @_pure func _roundToEven(_ x: Double) -> Double
@_runtime("fmod") @_pure func _fmod(_ x: Double, _ y: Double) -> Double
@_runtime("remainder") @_pure func _remainder(_ x: Double, _ y: Double) -> Double
@_runtime("fma") @_pure func _fma(_ x: Double, _ y: Double, _ z: Double) -> Double
@_runtime("copysign") @_pure func _copySign(_ magnitude: Double, _ sign: Double) -> Double
@_runtime("ilogb") @_pure func _exponent(_ x: Double) -> Int32
@_runtime("scalbln") @_pure func _scale(_ x: Double, _ exponent: Int) -> Double
@_runtime("apus_parse_double") @_pure func _parseDouble(_ text: String, _ start: Int, _ end: Int) -> (Double, Bool)
@_runtime("apus_parse_float") @_pure func _parseFloat(_ text: String, _ start: Int, _ end: Int) -> (Float, Bool)

extension FloatingPoint {
    typealias Exponent = Int

    static var infinity: Self { return Self(_double: Double(bitPattern: 0x7FF0_0000_0000_0000)) }
    static var nan: Self { return Self(_double: Double(bitPattern: 0x7FF8_0000_0000_0000)) }
    static var radix: Int { return 2 }

    init<T: BinaryInteger>(_ value: T) {
        self = T.isSigned ? Self(_word: value._word) : Self(_unsigned: UInt64(_word: value._word))
    }

    init?<T: BinaryInteger>(exactly value: T) {
        let converted: Self = Self(value)
        guard let back = T(exactly: converted._double), back == value else { return nil }
        self = converted
    }

    init(signOf: Self, magnitudeOf: Self) { self = Self(_double: _copySign(magnitudeOf._double, signOf._double)) }

    init(sign: FloatingPointSign, exponent: Int, significand: Self) {
        let scaled: Self = Self(_double: _scale(significand._double, exponent))
        self = sign == FloatingPointSign.minus ? -scaled : scaled
    }

    var isNaN: Bool { return self != self }
    var isSignalingNaN: Bool { return false }
    var isZero: Bool { return self == Self.zero }
    var isFinite: Bool { return magnitude < Self.infinity }
    var isInfinite: Bool { return magnitude == Self.infinity }
    var isNormal: Bool { return isFinite && magnitude >= Self.leastNormalMagnitude }
    var isSubnormal: Bool { return !isZero && magnitude < Self.leastNormalMagnitude }
    var sign: FloatingPointSign { return _double.bitPattern._word < 0 ? .minus : .plus }
    var nextDown: Self { return -(-self).nextUp }

    var exponent: Int {
        if !isFinite { return Int.max }
        return isZero ? Int.min : _exponent(_double)._word
    }

    var significand: Self {
        if !isFinite || isZero { return magnitude }
        return Self(_double: _scale(magnitude._double, -exponent))
    }

    var ulp: Self {
        if !isFinite { return Self.nan }
        if !isNormal { return Self.leastNonzeroMagnitude }
        return Self(_double: _scale(Self.ulpOfOne._double, exponent))
    }

    func rounded() -> Self { return Self(_double: _round(_double)) }

    @inline(__always) func rounded(_ rule: FloatingPointRoundingRule) -> Self {
        let value: Double = _double
        switch rule {
        case .toNearestOrAwayFromZero: return Self(_double: _round(value))
        case .toNearestOrEven: return Self(_double: _roundToEven(value))
        case .up: return Self(_double: _ceil(value))
        case .down: return Self(_double: _floor(value))
        case .towardZero: return Self(_double: _trunc(value))
        case .awayFromZero: return Self(_double: value < 0.0 ? _floor(value) : _ceil(value))
        }
    }

    func truncatingRemainder(dividingBy other: Self) -> Self { return Self(_double: _fmod(_double, other._double)) }
    func remainder(dividingBy other: Self) -> Self { return Self(_double: _remainder(_double, other._double)) }
    func addingProduct(_ lhs: Self, _ rhs: Self) -> Self {
        return Self(_double: _fma(lhs._double, rhs._double, _double))
    }

    mutating func round() { self = rounded() }
    mutating func round(_ rule: FloatingPointRoundingRule) { self = rounded(rule) }
    mutating func formSquareRoot() { self = squareRoot() }
    mutating func formTruncatingRemainder(dividingBy other: Self) { self = truncatingRemainder(dividingBy: other) }
    mutating func formRemainder(dividingBy other: Self) { self = remainder(dividingBy: other) }
    mutating func addProduct(_ lhs: Self, _ rhs: Self) { self = addingProduct(lhs, rhs) }

    func isEqual(to other: Self) -> Bool { return self == other }
    func isLess(than other: Self) -> Bool { return self < other }
    func isLessThanOrEqualTo(_ other: Self) -> Bool { return self <= other }

    static func minimum(_ x: Self, _ y: Self) -> Self { return x <= y || y.isNaN ? x : y }
    static func maximum(_ x: Self, _ y: Self) -> Self { return x > y || y.isNaN ? x : y }

    static func minimumMagnitude(_ x: Self, _ y: Self) -> Self { return x.magnitude <= y.magnitude || y.isNaN ? x : y }
    static func maximumMagnitude(_ x: Self, _ y: Self) -> Self { return x.magnitude > y.magnitude || y.isNaN ? x : y }

    /// Adding zero makes the two zeros one.
    func hash(into hasher: inout Hasher) { hasher._mix((_double + 0.0).bitPattern._word) }
}

extension BinaryFloatingPoint {
    typealias RawExponent = UInt

    var binade: Self {
        if !isFinite { return Self.nan }
        return isZero ? self : Self(sign: sign, exponent: exponent, significand: Self(_word: 1))
    }

    @_transparent init<T: BinaryFloatingPoint>(_ value: T) { self = Self(_double: value._double) }

    init?<T: BinaryFloatingPoint>(exactly value: T) {
        let converted: Self = Self(_double: value._double)
        if converted._double != value._double { return nil }
        self = converted
    }
}
