// ns_number.swift: any number behind one type, and writing it for people to read.
// Loaded for: NSNumber NSDecimalNumber NumberFormatter truncating

protocol _AnyNumber: CustomStringConvertible {
    var _decimal: Decimal { get }
}

extension _AnyNumber {
    var _decimal: Decimal { return Decimal(string: description)! }
    @_disfavoredOverload var decimalValue: Decimal { return _decimal }
    @_disfavoredOverload var stringValue: String { return _decimal.description }
    @_disfavoredOverload var intValue: Int { return _decimal._int }
    @_disfavoredOverload var doubleValue: Double { return _decimal._double }
    @_disfavoredOverload var floatValue: Float { return Float(_decimal._double) }
    @_disfavoredOverload var boolValue: Bool { return !_decimal.isZero }
}

extension Int: _AnyNumber {}
extension Int32: _AnyNumber {}
extension Int64: _AnyNumber {}
extension UInt: _AnyNumber {}
extension UInt8: _AnyNumber {}
extension UInt32: _AnyNumber {}
extension UInt64: _AnyNumber {}
extension Double: _AnyNumber {}
extension Float: _AnyNumber {}

extension Decimal: _AnyNumber {
    var _decimal: Decimal { return self }
}

extension Bool: _AnyNumber {
    var _decimal: Decimal { return Decimal(_word) }
}

/// There is no separate class, so `number as NSNumber` only hides the number's type.
typealias NSNumber = any _AnyNumber
typealias NSDecimalNumber = any _AnyNumber

func NSNumber<T: _AnyNumber>(value: T) -> any _AnyNumber { return value }
func NSDecimalNumber(decimal: Decimal) -> any _AnyNumber { return decimal }
func NSNumber(integerLiteral value: Int) -> any _AnyNumber { return value }

extension BinaryInteger {
    init(truncating number: any _AnyNumber) { self.init(truncatingIfNeeded: number._decimal._int) }
}

extension BinaryFloatingPoint {
    init(truncating number: any _AnyNumber) { self.init(number._decimal._double) }
}

final class NumberFormatter {
    enum Style {
        case none, decimal, percent, spellOut, ordinal
    }

    var numberStyle: Style = .none
    var locale: Locale! = Locale.current
    var minimumIntegerDigits: Int = 1
    var minimumFractionDigits: Int = 0
    var groupingSize: Int = 3
    var groupingSeparator: String! = ","
    var decimalSeparator: String! = "."
    var _fractionLimit: Int? = nil
    var _groups: Bool? = nil

    init() {}

    var maximumFractionDigits: Int {
        get { return max(_fractionLimit ?? (numberStyle == .decimal ? 3 : 0), minimumFractionDigits) }
        set { _fractionLimit = newValue }
    }

    var usesGroupingSeparator: Bool {
        get { return _groups ?? (numberStyle != .none && locale.identifier != "en_US_POSIX") }
        set { _groups = newValue }
    }

    static func localizedString(from number: any _AnyNumber, number style: Style) -> String {
        let formatter: NumberFormatter = NumberFormatter()
        formatter.numberStyle = style
        return formatter.string(from: number)!
    }

    func string(for value: Any?) -> String? {
        guard let number = value as? any _AnyNumber else { return nil }
        return string(from: number)
    }

    func string(from number: any _AnyNumber) -> String? {
        let value: Decimal = number._decimal
        switch numberStyle {
        case .none, .decimal: return _digits(value)
        case .percent: return _digits(value * 100) + "%"
        case .ordinal: return _digits(value) + _ordinalEnding(abs(value._int))
        case .spellOut: return _spelled(value)
        }
    }

    func _digits(_ value: Decimal) -> String {
        let parts: [String] = value.magnitude._rounded(places: maximumFractionDigits, .bankers).description.components(separatedBy: ".")
        let whole: String = parts[0] == "0" && parts.count > 1 ? "" : parts[0]
        var left: Int = max(whole.count, minimumIntegerDigits)
        var text: String = value < 0 ? "-" : ""
        for digit in _repeat("0", left - whole.count) + whole {
            text.append(digit)
            left -= 1
            if left > 0 && usesGroupingSeparator && left % groupingSize == 0 { text += groupingSeparator }
        }
        var fraction: String = parts.count > 1 ? parts[1] : ""
        while fraction.count < minimumFractionDigits { fraction += "0" }
        return fraction.isEmpty ? text : "\(text)\(decimalSeparator!)\(fraction)"
    }
}

func _ordinalEnding(_ number: Int) -> String {
    return number % 100 / 10 == 1 || number % 10 > 3 ? "th" : ["th", "st", "nd", "rd"][number % 10]
}

func _spelled(_ value: Decimal) -> String {
    var words: [String] = value < 0 ? ["minus"] : []
    words.append(_spelled(whole: value.magnitude._int))
    for digit in value.description.drop(while: { (character: Character) -> Bool in character != "." }) {
        words.append(digit == "." ? "point" : _spelled(whole: digit.wholeNumberValue!))
    }
    return words.joined(separator: " ")
}

func _spelled(whole number: Int) -> String {
    let small: String = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
    if number < 20 { return small.components(separatedBy: " ")[number] }
    if number < 100 {
        let tens: String = "twenty thirty forty fifty sixty seventy eighty ninety".components(separatedBy: " ")[number / 10 - 2]
        return number % 10 == 0 ? tens : "\(tens)-\(_spelled(whole: number % 10))"
    }
    var (unit, name): (Int, String) = (100, "hundred")
    for larger in ["thousand", "million", "billion", "trillion", "quadrillion"] where number / unit >= (unit == 100 ? 10 : 1000) {
        (unit, name) = (unit == 100 ? 1000 : unit * 1000, larger)
    }
    let start: String = "\(_spelled(whole: number / unit)) \(name)"
    return number % unit == 0 ? start : "\(start) \(_spelled(whole: number % unit))"
}
