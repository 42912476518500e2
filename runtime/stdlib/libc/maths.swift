// maths.swift: the C maths functions. Those for Float yield to Double where the context leaves the choice open.

@_runtime("sin") @_pure func sin(_ x: Double) -> Double
@_runtime("sinf") @_pure @_disfavoredOverload func sin(_ x: Float) -> Float
@_runtime("cos") @_pure func cos(_ x: Double) -> Double
@_runtime("cosf") @_pure @_disfavoredOverload func cos(_ x: Float) -> Float
@_runtime("tan") @_pure func tan(_ x: Double) -> Double
@_runtime("tanf") @_pure @_disfavoredOverload func tan(_ x: Float) -> Float
@_runtime("asin") @_pure func asin(_ x: Double) -> Double
@_runtime("asinf") @_pure @_disfavoredOverload func asin(_ x: Float) -> Float
@_runtime("acos") @_pure func acos(_ x: Double) -> Double
@_runtime("acosf") @_pure @_disfavoredOverload func acos(_ x: Float) -> Float
@_runtime("atan") @_pure func atan(_ x: Double) -> Double
@_runtime("atanf") @_pure @_disfavoredOverload func atan(_ x: Float) -> Float
@_runtime("sinh") @_pure func sinh(_ x: Double) -> Double
@_runtime("sinhf") @_pure @_disfavoredOverload func sinh(_ x: Float) -> Float
@_runtime("cosh") @_pure func cosh(_ x: Double) -> Double
@_runtime("coshf") @_pure @_disfavoredOverload func cosh(_ x: Float) -> Float
@_runtime("tanh") @_pure func tanh(_ x: Double) -> Double
@_runtime("tanhf") @_pure @_disfavoredOverload func tanh(_ x: Float) -> Float
@_runtime("asinh") @_pure func asinh(_ x: Double) -> Double
@_runtime("asinhf") @_pure @_disfavoredOverload func asinh(_ x: Float) -> Float
@_runtime("acosh") @_pure func acosh(_ x: Double) -> Double
@_runtime("acoshf") @_pure @_disfavoredOverload func acosh(_ x: Float) -> Float
@_runtime("atanh") @_pure func atanh(_ x: Double) -> Double
@_runtime("atanhf") @_pure @_disfavoredOverload func atanh(_ x: Float) -> Float
@_runtime("exp") @_pure func exp(_ x: Double) -> Double
@_runtime("expf") @_pure @_disfavoredOverload func exp(_ x: Float) -> Float
@_runtime("exp2") @_pure func exp2(_ x: Double) -> Double
@_runtime("exp2f") @_pure @_disfavoredOverload func exp2(_ x: Float) -> Float
@_runtime("expm1") @_pure func expm1(_ x: Double) -> Double
@_runtime("expm1f") @_pure @_disfavoredOverload func expm1(_ x: Float) -> Float
@_runtime("log") @_pure func log(_ x: Double) -> Double
@_runtime("logf") @_pure @_disfavoredOverload func log(_ x: Float) -> Float
@_runtime("log2") @_pure func log2(_ x: Double) -> Double
@_runtime("log2f") @_pure @_disfavoredOverload func log2(_ x: Float) -> Float
@_runtime("log10") @_pure func log10(_ x: Double) -> Double
@_runtime("log10f") @_pure @_disfavoredOverload func log10(_ x: Float) -> Float
@_runtime("log1p") @_pure func log1p(_ x: Double) -> Double
@_runtime("log1pf") @_pure @_disfavoredOverload func log1p(_ x: Float) -> Float
@_runtime("cbrt") @_pure func cbrt(_ x: Double) -> Double
@_runtime("cbrtf") @_pure @_disfavoredOverload func cbrt(_ x: Float) -> Float
@_runtime("erf") @_pure func erf(_ x: Double) -> Double
@_runtime("erff") @_pure @_disfavoredOverload func erf(_ x: Float) -> Float
@_runtime("erfc") @_pure func erfc(_ x: Double) -> Double
@_runtime("erfcf") @_pure @_disfavoredOverload func erfc(_ x: Float) -> Float
@_runtime("tgamma") @_pure func tgamma(_ x: Double) -> Double
@_runtime("tgammaf") @_pure @_disfavoredOverload func tgamma(_ x: Float) -> Float
@_runtime("rint") @_pure func rint(_ x: Double) -> Double
@_runtime("rintf") @_pure @_disfavoredOverload func rint(_ x: Float) -> Float
@_runtime("nearbyint") @_pure func nearbyint(_ x: Double) -> Double
@_runtime("nearbyintf") @_pure @_disfavoredOverload func nearbyint(_ x: Float) -> Float
@_runtime("lgamma") @_pure func lgamma(_ x: Double) -> Double
@_runtime("lround") @_pure func lround(_ x: Double) -> Int
@_runtime("lroundf") @_pure func lroundf(_ x: Float) -> Int
@_runtime("llround") @_pure func llround(_ x: Double) -> Int64
@_runtime("lrint") @_pure func lrint(_ x: Double) -> Int
@_runtime("labs") @_pure func labs(_ x: Int) -> Int
@_runtime("llabs") @_pure func llabs(_ x: Int64) -> Int64
@_runtime("logb") @_pure func logb(_ x: Double) -> Double
@_runtime("ldexp") @_pure func ldexp(_ x: Double, _ exponent: Int32) -> Double

@_runtime("pow") @_pure func _pow(_ x: Double, _ y: Double) -> Double

/// The usual exponents are constants, which leaves one of these paths.
@inline(__always) func pow(_ x: Double, _ y: Double) -> Double {
    if y == 2 { return x * x }
    if y == 0.5 && x > 0 { return sqrt(x) }
    return _pow(x, y)
}

@_runtime("powf") @_pure @_disfavoredOverload func pow(_ x: Float, _ y: Float) -> Float
@_runtime("atan2") @_pure func atan2(_ x: Double, _ y: Double) -> Double
@_runtime("atan2f") @_pure @_disfavoredOverload func atan2(_ x: Float, _ y: Float) -> Float
@_runtime("hypot") @_pure func hypot(_ x: Double, _ y: Double) -> Double
@_runtime("hypotf") @_pure @_disfavoredOverload func hypot(_ x: Float, _ y: Float) -> Float
@_runtime("fmax") @_pure func fmax(_ x: Double, _ y: Double) -> Double
@_runtime("fmaxf") @_pure @_disfavoredOverload func fmax(_ x: Float, _ y: Float) -> Float
@_runtime("fmin") @_pure func fmin(_ x: Double, _ y: Double) -> Double
@_runtime("fminf") @_pure @_disfavoredOverload func fmin(_ x: Float, _ y: Float) -> Float
@_runtime("fdim") @_pure func fdim(_ x: Double, _ y: Double) -> Double
@_runtime("fdimf") @_pure @_disfavoredOverload func fdim(_ x: Float, _ y: Float) -> Float
@_runtime("copysign") @_pure func copysign(_ x: Double, _ y: Double) -> Double
@_runtime("copysignf") @_pure @_disfavoredOverload func copysign(_ x: Float, _ y: Float) -> Float
@_runtime("nextafter") @_pure func nextafter(_ x: Double, _ y: Double) -> Double
@_runtime("nextafterf") @_pure @_disfavoredOverload func nextafter(_ x: Float, _ y: Float) -> Float

@_intrinsic("square_root") func sqrt(_ x: Double) -> Double
@_runtime("floor") @_pure func floor(_ x: Double) -> Double
@_runtime("ceil") @_pure func ceil(_ x: Double) -> Double
@_runtime("round") @_pure func round(_ x: Double) -> Double
@_runtime("trunc") @_pure func trunc(_ x: Double) -> Double
@_runtime("fabs") @_pure func fabs(_ x: Double) -> Double
@_runtime("fmod") @_pure func fmod(_ x: Double, _ y: Double) -> Double

@_disfavoredOverload func sqrt<T: FloatingPoint>(_ x: T) -> T { return x.squareRoot() }
@_disfavoredOverload func floor<T: FloatingPoint>(_ x: T) -> T { return x.rounded(.down) }
@_disfavoredOverload func ceil<T: FloatingPoint>(_ x: T) -> T { return x.rounded(.up) }
@_disfavoredOverload func round<T: FloatingPoint>(_ x: T) -> T { return x.rounded() }
@_disfavoredOverload func trunc<T: FloatingPoint>(_ x: T) -> T { return x.rounded(.towardZero) }
@_disfavoredOverload func fabs<T: FloatingPoint>(_ x: T) -> T { return x.magnitude }
@_disfavoredOverload func fmod<T: FloatingPoint>(_ x: T, _ y: T) -> T { return x.truncatingRemainder(dividingBy: y) }
func remainder<T: FloatingPoint>(_ x: T, _ y: T) -> T { return x.remainder(dividingBy: y) }
func fma<T: FloatingPoint>(_ x: T, _ y: T, _ z: T) -> T { return z.addingProduct(x, y) }

func scalbn<T: FloatingPoint>(_ x: T, _ exponent: Int) -> T { return T(sign: .plus, exponent: exponent, significand: x) }

func frexp<T: BinaryFloatingPoint>(_ x: T) -> (T, Int) {
    if !x.isFinite || x.isZero { return (x, 0) }
    return (T(sign: x.sign, exponent: -1, significand: x.significand), x.exponent + 1)
}

func modf<T: FloatingPoint>(_ x: T) -> (T, T) {
    let whole: T = x.rounded(.towardZero)
    return (whole, T(signOf: x, magnitudeOf: x.isInfinite ? T.zero : x - whole))
}

@_runtime("sqrtf") @_pure func sqrtf(_ x: Float) -> Float
@_runtime("sinf") @_pure func sinf(_ x: Float) -> Float
@_runtime("cosf") @_pure func cosf(_ x: Float) -> Float
@_runtime("tanf") @_pure func tanf(_ x: Float) -> Float
@_runtime("expf") @_pure func expf(_ x: Float) -> Float
@_runtime("logf") @_pure func logf(_ x: Float) -> Float
@_runtime("log2f") @_pure func log2f(_ x: Float) -> Float
@_runtime("log10f") @_pure func log10f(_ x: Float) -> Float
@_runtime("floorf") @_pure func floorf(_ x: Float) -> Float
@_runtime("ceilf") @_pure func ceilf(_ x: Float) -> Float
@_runtime("roundf") @_pure func roundf(_ x: Float) -> Float
@_runtime("fabsf") @_pure func fabsf(_ x: Float) -> Float
@_runtime("asinf") @_pure func asinf(_ x: Float) -> Float
@_runtime("acosf") @_pure func acosf(_ x: Float) -> Float
@_runtime("atanf") @_pure func atanf(_ x: Float) -> Float
@_runtime("sinhf") @_pure func sinhf(_ x: Float) -> Float
@_runtime("coshf") @_pure func coshf(_ x: Float) -> Float
@_runtime("tanhf") @_pure func tanhf(_ x: Float) -> Float
@_runtime("exp2f") @_pure func exp2f(_ x: Float) -> Float
@_runtime("cbrtf") @_pure func cbrtf(_ x: Float) -> Float
@_runtime("truncf") @_pure func truncf(_ x: Float) -> Float
@_runtime("hypotf") @_pure func hypotf(_ x: Float, _ y: Float) -> Float
@_runtime("fmaxf") @_pure func fmaxf(_ x: Float, _ y: Float) -> Float
@_runtime("fminf") @_pure func fminf(_ x: Float, _ y: Float) -> Float
@_runtime("powf") @_pure func powf(_ x: Float, _ y: Float) -> Float
@_runtime("atan2f") @_pure func atan2f(_ x: Float, _ y: Float) -> Float
@_runtime("fmodf") @_pure func fmodf(_ x: Float, _ y: Float) -> Float

var M_PI: Double { return Double.pi }
var M_PI_2: Double { return Double.pi / 2.0 }
var M_PI_4: Double { return Double.pi / 4.0 }
var M_E: Double { return 2.718281828459045 }
var M_LN2: Double { return 0.6931471805599453 }
var M_LN10: Double { return 2.302585092994046 }
var M_SQRT2: Double { return 1.4142135623730951 }
var M_SQRT1_2: Double { return 0.7071067811865476 }
var M_1_PI: Double { return 0.3183098861837907 }
var M_2_PI: Double { return 0.6366197723675814 }
var M_LOG2E: Double { return 1.4426950408889634 }
var M_LOG10E: Double { return 0.4342944819032518 }
