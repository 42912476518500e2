// types.swift: C's names for numeric types, and their limits.

typealias CSignedChar = Int8
typealias CUnsignedChar = UInt8
typealias CShort = Int16
typealias CUnsignedShort = UInt16
typealias CInt = Int32
typealias CUnsignedInt = UInt32
typealias CLong = Int
typealias CUnsignedLong = UInt
typealias CLongLong = Int64
typealias CUnsignedLongLong = UInt64
typealias CFloat = Float
typealias CDouble = Double
typealias size_t = Int
typealias time_t = Int
typealias clock_t = Int
typealias useconds_t = UInt32

var CHAR_BIT: Int32 { return 8 }
var INT_MAX: Int32 { return Int32.max }
var INT32_MAX: Int32 { return Int32.max }
var UINT32_MAX: UInt32 { return UInt32.max }
var DBL_MAX: Double { return Double.greatestFiniteMagnitude }
var DBL_MIN: Double { return Double.leastNormalMagnitude }
var DBL_EPSILON: Double { return Double.ulpOfOne }
var FLT_MAX: Float { return Float.greatestFiniteMagnitude }
var FLT_MIN: Float { return Float.leastNormalMagnitude }
var FLT_EPSILON: Float { return Float.ulpOfOne }
