// ns_string.swift: NSString and its ranges, which count in UTF-16 code units.
// Loaded for: NSString NSRange NSMakeRange NSNotFound unichar

typealias unichar = UInt16

var NSNotFound: Int { return Int.max }

struct NSRange: Hashable, CustomStringConvertible {
    var location: Int = 0
    var length: Int = 0

    var lowerBound: Int { return location }
    var upperBound: Int { return location + length }
    var description: String { return "{\(location), \(length)}" }
}

func NSMakeRange(_ location: Int, _ length: Int) -> NSRange { return NSRange(location: location, length: length) }

extension NSRange {
    init<R: RangeExpression, S: StringProtocol>(_ range: R, in text: S) where R.Bound == String.Index {
        let bounds: Range<String.Index> = range.relative(to: text)
        self.init(location: bounds.lowerBound.utf16Offset(in: text), length: text[bounds].utf16.count)
    }
}

extension Range where Bound == String.Index {
    init?<S: StringProtocol>(_ range: NSRange, in text: S) {
        if range.location == NSNotFound || range.upperBound > text.utf16.count { return nil }
        self = String.Index(utf16Offset: range.location, in: text)..<String.Index(utf16Offset: range.upperBound, in: text)
    }
}

func _asNSString(_ text: String) -> NSString { return NSString(string: text) }
func _asString(_ text: NSString) -> String { return text.description }

extension String {
    init(_ text: NSString) { self = text.description }
}

/// A value here, since it never changes.
struct NSString: Hashable, ExpressibleByStringLiteral, CustomStringConvertible, CVarArg {
    typealias CompareOptions = String.CompareOptions
    let description: String

    init(string: String) { description = string }
    init(stringLiteral value: String) { description = value }
    init(format: NSString, _ arguments: any CVarArg...) { description = String(format: format.description, arguments: arguments) }

    init(contentsOfFile path: String, encoding: UInt) throws {
        description = try String(contentsOfFile: path, encoding: String.Encoding(rawValue: encoding))
    }

    init?(data: Data, encoding: UInt) {
        guard let text = String(data: data, encoding: String.Encoding(rawValue: encoding)) else { return nil }
        description = text
    }

    var _argument: _FormatArgument { return description._argument }
    var length: Int { return description.utf16.count }
    var integerValue: Int { return atol(description) }
    var intValue: Int32 { return atoi(description) }
    var doubleValue: Double { return atof(description) }
    var floatValue: Float { return Float(doubleValue) }
    var utf8String: _CString? { return _CString(_text: description) }
    var lowercased: String { return description.lowercased() }
    var uppercased: String { return description.uppercased() }
    var capitalized: String { return description.capitalized }

    func _bounds(_ range: NSRange) -> Range<String.Index> {
        guard let bounds = Range<String.Index>(range, in: description) else { _trap("Range is out of bounds") }
        return bounds
    }

    func character(at offset: Int) -> UInt16 { return description.utf16[String.Index(utf16Offset: offset, in: description)] }
    func substring(with range: NSRange) -> String { return description[_bounds(range)]._string }
    func substring(from offset: Int) -> String { return substring(with: NSMakeRange(offset, length - offset)) }
    func substring(to offset: Int) -> String { return substring(with: NSMakeRange(0, offset)) }
    func contains(_ other: String) -> Bool { return description.contains(other) }
    func hasPrefix(_ prefix: String) -> Bool { return description.hasPrefix(prefix) }
    func hasSuffix(_ suffix: String) -> Bool { return description.hasSuffix(suffix) }
    func components(separatedBy separator: String) -> [String] { return description.components(separatedBy: separator) }
    func components(separatedBy set: CharacterSet) -> [String] { return description.components(separatedBy: set) }
    func trimmingCharacters(in set: CharacterSet) -> String { return description.trimmingCharacters(in: set) }
    func replacingOccurrences(of old: String, with new: String) -> String { return description.replacingOccurrences(of: old, with: new) }
    func replacingCharacters(in range: NSRange, with new: String) -> String { return description.replacingCharacters(in: _bounds(range), with: new) }

    func range(of needle: String, options: String.CompareOptions = []) -> NSRange {
        guard let bounds = description.range(of: needle, options: options) else { return NSMakeRange(NSNotFound, 0) }
        return NSRange(bounds, in: description)
    }

    var expandingTildeInPath: String { return description._expandingTildeInPath }
    var lastPathComponent: String { return description._lastPathComponent }
    var deletingLastPathComponent: String { return description._deletingLastPathComponent }
    var pathExtension: String { return description._pathExtension }
    var deletingPathExtension: String { return description._deletingPathExtension }
    var pathComponents: [String] { return description._pathComponents }
    var standardizingPath: String { return description._standardizingPath }
    func appendingPathComponent(_ component: String) -> String { return description._appendingPathComponent(component) }
    func appendingPathExtension(_ suffix: String) -> String? { return description._withoutTrailingSlash + "." + suffix }
}
