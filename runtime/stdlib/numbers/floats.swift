// floats.swift: Double and Float, and the instructions behind their operations.

@_native protocol _NativeFloat: _NativeSignedNumber, BinaryFloatingPoint, LosslessStringConvertible,
    CustomDebugStringConvertible
where Stride == Self {}

extension _NativeFloat {
    @_intrinsic("convert") init(_double: Double)
    @_intrinsic("convert") init(_unsigned: UInt64)
    @_intrinsic("convert") var _double: Double { get }
    @_intrinsic("square_root") func squareRoot() -> Self

    @_transparent init(floatLiteral value: Self) { self = value }
    @_transparent static func _absolute(_ value: Self, isNegative: Bool) -> Self { return value.magnitude }

    var debugDescription: String { return description }
    @_transparent func advanced(by n: Self) -> Self { return self + n }
    @_transparent func distance(to other: Self) -> Self { return other - self }

    /// Counting from the start keeps rounding errors from adding up.
    static func _value(of stride: _StrideIterator<Self>) -> Self? {
        if stride.steps == 0 { return stride.bounded(stride.start) }
        return stride.bounded(stride.start.addingProduct(Self(_word: stride.steps), stride.stride))
    }
}

@_runtime("fabs") @_pure func _magnitude(double x: Double) -> Double
@_runtime("fabsf") @_pure func _magnitude(float x: Float) -> Float
@_runtime("nextafter") @_pure func _next(double x: Double, toward: Double) -> Double
@_runtime("nextafterf") @_pure func _next(float x: Float, toward: Float) -> Float

@_runtime("apus_sort_doubles") func _sortDoubles(_ elements: inout _Buffer<Double>)

@_builtin("double") struct Double: _NativeFloat {
    typealias Magnitude = Double
    typealias Stride = Double
    typealias IntegerLiteralType = Double
    typealias FloatLiteralType = Double
    typealias RawSignificand = UInt64

    @_transparent static var pi: Double { return 3.141592653589793 }
    static var greatestFiniteMagnitude: Double { return Double(bitPattern: 0x7FEF_FFFF_FFFF_FFFF) }
    static var leastNormalMagnitude: Double { return Double(bitPattern: 0x0010_0000_0000_0000) }
    static var leastNonzeroMagnitude: Double { return Double(bitPattern: 1) }
    static var ulpOfOne: Double { return Double(bitPattern: 0x3CB0_0000_0000_0000) }
    static var significandBitCount: Int { return 52 }
    static var exponentBitCount: Int { return 11 }

    @_intrinsic("convert") init(_ value: Int)
    @_intrinsic("bitcast") init(bitPattern: UInt64)
    @_intrinsic("bitcast") var bitPattern: UInt64 { get }
    @_intrinsic("convert") var _truncatedSigned: Int { get }
    @_intrinsic("convert") var _truncatedUnsigned: UInt64 { get }

    init?<S: StringProtocol>(_ text: S) {
        let parsed: (Double, Bool) = _parseDouble(text._base, text._start, text._end)
        if !parsed.1 { return nil }
        self = parsed.0
    }

    @_transparent var magnitude: Double { return _magnitude(double: self) }
    var nextUp: Double { return _next(double: self, toward: Double.infinity) }
    var exponentBitPattern: UInt { return UInt(_word: bitPattern._word._shiftedRight(52) & 0x7FF) }
    var significandBitPattern: UInt64 { return bitPattern & 0xF_FFFF_FFFF_FFFF }

    var description: String {
        var text: String = ""
        _append(&text, double: self)
        return text
    }

    static func _sort(_ elements: inout _Buffer<Double>) {
        elements.makeUnique()
        _sortDoubles(&elements)
    }
}

@_builtin("float") struct Float: _NativeFloat {
    typealias Magnitude = Float
    typealias Stride = Float
    typealias IntegerLiteralType = Float
    typealias FloatLiteralType = Float
    typealias RawSignificand = UInt32

    /// Rounded toward zero, so that angles stay in their quadrant.
    static var pi: Float { return Float(bitPattern: 0x4049_0FDA) }
    static var greatestFiniteMagnitude: Float { return Float(bitPattern: 0x7F7F_FFFF) }
    static var leastNormalMagnitude: Float { return Float(bitPattern: 0x0080_0000) }
    static var leastNonzeroMagnitude: Float { return Float(bitPattern: 1) }
    static var ulpOfOne: Float { return Float(bitPattern: 0x3400_0000) }
    static var significandBitCount: Int { return 23 }
    static var exponentBitCount: Int { return 8 }

    @_intrinsic("bitcast") init(bitPattern: UInt32)
    @_intrinsic("bitcast") var bitPattern: UInt32 { get }

    init?<S: StringProtocol>(_ text: S) {
        let parsed: (Float, Bool) = _parseFloat(text._base, text._start, text._end)
        if !parsed.1 { return nil }
        self = parsed.0
    }

    @_transparent var magnitude: Float { return _magnitude(float: self) }
    var nextUp: Float { return _next(float: self, toward: Float.infinity) }
    var exponentBitPattern: UInt { return UInt(_word: bitPattern._word._shiftedRight(23) & 0xFF) }
    var significandBitPattern: UInt32 { return bitPattern & 0x7F_FFFF }

    var description: String {
        var text: String = ""
        _append(&text, float: self)
        return text
    }
}

typealias Float32 = Float
typealias Float64 = Double
