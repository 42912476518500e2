// ns_string.swift: the members of NSString, which counts in UTF-16 code units.

/// There is no separate class, so `text as NSString` changes nothing.
typealias NSString = String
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

// These yield to a script's own members of the same names.
extension String {
    init(string: String) { self = string }
    init(utf16CodeUnits units: [UInt16], count: Int) { self.init(decoding: units[..<count], as: UTF16.self) }

    @_disfavoredOverload init(contentsOfFile path: String, encoding: UInt) throws {
        try self.init(contentsOfFile: path, encoding: Encoding(rawValue: encoding))
    }

    @_disfavoredOverload var length: Int { return utf16.count }
    @_disfavoredOverload var integerValue: Int { return atol(self) }
    @_disfavoredOverload var intValue: Int32 { return atoi(self) }
    @_disfavoredOverload var doubleValue: Double { return atof(self) }
    @_disfavoredOverload var floatValue: Float { return Float(atof(self)) }
    @_disfavoredOverload var utf8String: _CString? { return _CString(_text: self) }

    @_disfavoredOverload func character(at offset: Int) -> UInt16 { return utf16[Index(utf16Offset: offset, in: self)] }
    @_disfavoredOverload func substring(from offset: Int) -> String { return substring(from: Index(utf16Offset: offset, in: self)) }
    @_disfavoredOverload func substring(to offset: Int) -> String { return substring(to: Index(utf16Offset: offset, in: self)) }
    @_disfavoredOverload func substring(with range: NSRange) -> String { return self[Range<Index>(range, in: self)!]._string }
}
