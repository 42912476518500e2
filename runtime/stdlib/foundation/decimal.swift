// decimal.swift: numbers of 38 decimal digits, which `pow` gives for integers.
// Loaded for: Decimal NSDecimalRound pow

/// A whole number of any size. Its digits start with the lowest, and the last is not zero.
struct _Digits: Hashable, Comparable {
    var digits: [Int]

    /// The places may hold any amounts, as long as the whole is not negative.
    init(carrying places: [Int]) {
        digits = []
        var carry: Int = 0
        while digits.count < places.count || carry > 0 {
            if digits.count < places.count { carry += places[digits.count] }
            digits.append((carry % 10 + 10) % 10)
            carry = (carry - digits[digits.count - 1]) / 10
        }
        while digits.last == 0 { digits.removeLast() }
    }

    func shifted(_ count: Int) -> _Digits { return _Digits(carrying: [Int](repeating: 0, count: count) + digits) }

    func adding(_ other: _Digits, times factor: Int) -> _Digits {
        var places: [Int] = digits + [Int](repeating: 0, count: other.digits.count)
        for i in other.digits.indices { places[i] += other.digits[i] * factor }
        return _Digits(carrying: places)
    }

    func multiplied(by other: _Digits) -> _Digits {
        var places: [Int] = [Int](repeating: 0, count: digits.count + other.digits.count)
        for i in digits.indices {
            for j in other.digits.indices { places[i + j] += digits[i] * other.digits[j] }
        }
        return _Digits(carrying: places)
    }

    func divided(by other: _Digits) -> _Digits {
        var quotient: [Int] = [Int](repeating: 0, count: digits.count)
        var rest: _Digits = _Digits(carrying: [])
        for i in digits.indices.reversed() {
            rest = _Digits(carrying: [digits[i]] + rest.digits)
            while rest >= other { (rest, quotient[i]) = (rest.adding(other, times: -1), quotient[i] + 1) }
        }
        return _Digits(carrying: quotient)
    }

    init(text: String) { self.init(carrying: text.utf8.reversed().map { (byte: UInt8) -> Int in byte._word - 48 }) }
    var text: String { return digits.reversed().map { (digit: Int) -> String in digit.description }.joined() }

    static func < (lhs: _Digits, rhs: _Digits) -> Bool {
        if lhs.digits.count != rhs.digits.count { return lhs.digits.count < rhs.digits.count }
        return lhs.digits.reversed().lexicographicallyPrecedes(rhs.digits.reversed())
    }
}

/// Each value has one form: its digits end in no zero, and zero has no sign.
struct Decimal: SignedNumeric, Strideable, Hashable, _Divisible, ExpressibleByFloatLiteral, CustomStringConvertible {
    typealias Magnitude = Decimal
    typealias Stride = Decimal
    typealias IntegerLiteralType = Int
    typealias FloatLiteralType = Double
    let _whole: _Digits
    let exponent: Int
    /// 1, 0 or -1.
    let _sign: Int

    /// Digits that do not fit in 128 bits are cut off.
    init(_whole whole: _Digits, _ exponent: Int, _ sign: Int) {
        let limit: _Digits = _Digits(text: "340282366920938463463374607431768211455")
        var (kept, scale): (_Digits, Int) = (whole, exponent)
        while kept > limit || kept.digits.first == 0 {
            kept.digits.removeFirst()
            scale += 1
        }
        _trapIf(scale < -128 || scale > 127, "A Decimal that is out of range is not supported")
        _whole = kept
        self.exponent = kept.digits.isEmpty ? 0 : scale
        _sign = kept.digits.isEmpty ? 0 : sign
    }

    init() { self.init(0) }
    init(integerLiteral value: Int) { self.init(value) }
    init(floatLiteral value: Double) { self.init(value) }
    init?<T: BinaryInteger>(exactly value: T) { self.init(value) }
    init<T: BinaryInteger>(_ value: T) { self.init(_whole: _Digits(text: value.magnitude.description), 0, value._isNegative ? -1 : 1) }

    /// Scales by tens to fill 64 bits, and keeps the rounding errors of that, as Foundation does.
    init(_ value: Double) {
        _trapIf(!value.isFinite, "A Decimal that is not a number is not supported")
        var (scaled, scale): (Double, Int) = (value.magnitude, 0)
        while scaled > 0.0 && scaled < 0x1p64 { (scaled, scale) = (scaled * 10.0, scale - 1) }
        while scaled >= 0x1p64 { (scaled, scale) = (scaled / 10.0, scale + 1) }
        self.init(_whole: _Digits(text: UInt64(scaled).description), scale, value < 0.0 ? -1 : 1)
    }

    init?(string: String) {
        let parts: [String] = string.lowercased().components(separatedBy: "e")
        let mantissa: Substring = parts[0].drop { (sign: Character) -> Bool in sign == "-" || sign == "+" || sign == " " }
        let whole: Substring = mantissa.prefix(while: \.isWholeNumber)
        let rest: Substring = mantissa.dropFirst(whole.count)
        let fraction: Substring = rest.first == "." ? rest.dropFirst().prefix(while: \.isWholeNumber) : ""
        if whole.isEmpty && fraction.isEmpty { return nil }
        let scale: Int = parts.count > 1 ? Int(parts[1]) ?? 0 : 0
        self.init(_whole: _Digits(text: whole._string + fraction._string), scale - fraction.count, parts[0].contains("-") ? -1 : 1)
    }

    var isZero: Bool { return _sign == 0 }
    var sign: FloatingPointSign { return _sign < 0 ? .minus : .plus }
    var magnitude: Decimal { return Decimal(_whole: _whole, exponent, 1) }

    var description: String {
        if isZero { return "0" }
        let places: Int = max(-exponent, 0)
        let digits: String = _whole.shifted(exponent + places).text
        let padded: String = _repeat("0", max(places + 1 - digits.count, 0)) + digits
        return "\(_sign < 0 ? "-" : "")\(padded.dropLast(places))\(places > 0 ? "." : "")\(padded.suffix(places))"
    }

    func distance(to other: Decimal) -> Decimal { return other - self }
    func advanced(by n: Decimal) -> Decimal { return self + n }
    static func < (lhs: Decimal, rhs: Decimal) -> Bool { return (lhs - rhs)._sign < 0 }
    static func - (lhs: Decimal, rhs: Decimal) -> Decimal { return lhs + Decimal(_whole: rhs._whole, rhs.exponent, -rhs._sign) }
    static func *= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs * rhs }
    static func /= (lhs: inout Decimal, rhs: Decimal) { lhs = lhs / rhs }

    static func + (lhs: Decimal, rhs: Decimal) -> Decimal {
        let scale: Int = min(lhs.exponent, rhs.exponent)
        let (left, right): (_Digits, _Digits) = (lhs._whole.shifted(lhs.exponent - scale), rhs._whole.shifted(rhs.exponent - scale))
        return left < right ? rhs + lhs : Decimal(_whole: left.adding(right, times: lhs._sign * rhs._sign), scale, lhs._sign)
    }

    static func * (lhs: Decimal, rhs: Decimal) -> Decimal {
        return Decimal(_whole: lhs._whole.multiplied(by: rhs._whole), lhs.exponent + rhs.exponent, lhs._sign * rhs._sign)
    }

    static func / (lhs: Decimal, rhs: Decimal) -> Decimal {
        _trapIf(rhs.isZero, "A Decimal that is not a number is not supported")
        let quotient: _Digits = lhs._whole.shifted(38).divided(by: rhs._whole)
        return Decimal(_whole: quotient, lhs.exponent - rhs.exponent - 38, lhs._sign * rhs._sign)
    }

    enum RoundingMode {
        case plain, down, up, bankers
    }

    func _rounded(places: Int, _ mode: RoundingMode) -> Decimal {
        let cut: Int = -places - exponent
        if cut <= 0 { return self }
        let kept: _Digits = _Digits(carrying: _whole.digits.dropFirst(cut)._toArray())
        let lost: _Digits = _Digits(carrying: _whole.digits.prefix(cut)._toArray())
        let half: _Digits = _Digits(carrying: [5]).shifted(cut - 1)
        let grows: Bool
        switch mode {
        case .plain: grows = lost >= half
        case .bankers: grows = lost > half || (lost == half && (kept.digits.first ?? 0) % 2 == 1)
        case .down: grows = _sign < 0
        case .up: grows = _sign > 0
        }
        return Decimal(_whole: kept.adding(_Digits(carrying: [1]), times: grows._word), -places, _sign)
    }

    var _int: Int { return atol(description) }
    var _double: Double { return Double(description)! }
}

func NSDecimalRound(_ result: inout Decimal, _ number: inout Decimal, _ places: Int, _ mode: Decimal.RoundingMode) {
    result = number._rounded(places: places, mode)
}

/// Draws `pow(2, 10)` to Decimal, as in Swift, and leaves `pow(2.0, 10)` to Double.
struct _WholeLiteral: ExpressibleByIntegerLiteral {
    let value: Int

    init(integerLiteral value: Int) { self.value = value }
}

func pow(_ base: _WholeLiteral, _ exponent: Int) -> Decimal { return pow(Decimal(base.value), exponent) }

@_disfavoredOverload func pow(_ base: Decimal, _ exponent: Int) -> Decimal {
    if exponent <= 0 { return exponent == 0 ? 1 : 1 / pow(base, -exponent) }
    let root: Decimal = pow(base, exponent / 2)
    return exponent % 2 == 0 ? root * root : root * root * base
}
