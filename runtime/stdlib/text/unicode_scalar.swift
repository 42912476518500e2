// unicode_scalar.swift: single code points and their properties.

/// The codes are those of ApusScalarProperty in runtime/support/unicode_properties.h.
struct _ScalarProperty {
    let code: Int

    @_transparent init(_ code: Int) { self.code = code }
    static var alphabetic: _ScalarProperty { return _ScalarProperty(0) }
    static var number: _ScalarProperty { return _ScalarProperty(1) }
    static var whitespace: _ScalarProperty { return _ScalarProperty(2) }
    static var newline: _ScalarProperty { return _ScalarProperty(3) }
    static var uppercase: _ScalarProperty { return _ScalarProperty(4) }
    static var lowercase: _ScalarProperty { return _ScalarProperty(5) }
    static var cased: _ScalarProperty { return _ScalarProperty(6) }
    static var punctuation: _ScalarProperty { return _ScalarProperty(7) }
    static var symbol: _ScalarProperty { return _ScalarProperty(8) }
    static var math: _ScalarProperty { return _ScalarProperty(9) }
    static var currency: _ScalarProperty { return _ScalarProperty(10) }
    static var letterOrMark: _ScalarProperty { return _ScalarProperty(11) }
    static var alphanumeric: _ScalarProperty { return _ScalarProperty(12) }
    static var decimalDigit: _ScalarProperty { return _ScalarProperty(13) }
    static var blank: _ScalarProperty { return _ScalarProperty(14) }
    static var control: _ScalarProperty { return _ScalarProperty(15) }
    static var capital: _ScalarProperty { return _ScalarProperty(16) }
    static var smallLetter: _ScalarProperty { return _ScalarProperty(17) }
    static var mark: _ScalarProperty { return _ScalarProperty(18) }
    static var diacritic: _ScalarProperty { return _ScalarProperty(19) }
    static var ideographic: _ScalarProperty { return _ScalarProperty(20) }
    static var emoji: _ScalarProperty { return _ScalarProperty(21) }
    static var emojiPresentation: _ScalarProperty { return _ScalarProperty(22) }
}

enum Unicode {
    enum UTF8 {
        typealias CodeUnit = UInt8

        static func width(_ scalar: Scalar) -> Int { return scalar.utf8.count }
        static func isASCII(_ unit: UInt8) -> Bool { return unit < 0x80 }
        static func isContinuation(_ unit: UInt8) -> Bool { return unit & 0xC0 == 0x80 }
    }

    enum UTF16 {
        typealias CodeUnit = UInt16

        static func width(_ scalar: Scalar) -> Int { return scalar.utf16.count }
        static func isLeadSurrogate(_ unit: UInt16) -> Bool { return unit & 0xFC00 == 0xD800 }
        static func isTrailSurrogate(_ unit: UInt16) -> Bool { return unit & 0xFC00 == 0xDC00 }
    }

    struct Scalar: Comparable, Hashable, ExpressibleByUnicodeScalarLiteral, _BuiltinTextLiteral,
        LosslessStringConvertible, CustomDebugStringConvertible
    {
        typealias UnicodeScalarLiteralType = Scalar
        let value: UInt32

        @_transparent init(_value: Int) { value = UInt32(_word: _value) }
        @_transparent init(unicodeScalarLiteral value: Scalar) { self = value }
        @_transparent init(_ byte: UInt8) { self.init(_value: byte._word) }
        init(_ scalar: Scalar) { self = scalar }
        init?(_ value: UInt32) { self.init(value._word) }
        init?(_ value: UInt16) { self.init(value._word) }

        init(_text: String) {
            self = _text._byte(0) < 0x80 ? Scalar(_text._byte(0)) : _scalar(_text, after: 0).0
        }

        init?(_ value: Int) {
            if value < 0 || value > 0x10FFFF || value & -0x800 == 0xD800 { return nil }
            self.init(_value: value)
        }

        init?(_ description: String) {
            if description.unicodeScalars.count != 1 { return nil }
            self.init(_text: description)
        }

        @_transparent static func == (lhs: Scalar, rhs: Scalar) -> Bool { return lhs.value == rhs.value }
        @_transparent static func < (lhs: Scalar, rhs: Scalar) -> Bool { return lhs.value < rhs.value }
        func hash(into hasher: inout Hasher) { hasher._mix(value._word) }

        var isASCII: Bool { return value < 0x80 }
        var properties: Properties { return Properties(_scalar: self) }
        var utf8: String.UTF8View { return description.utf8 }
        var utf16: String.UTF16View { return description.utf16 }
        var debugDescription: String { return "\"\(escaped(asASCII: true))\"" }
        func _has(_ property: _ScalarProperty) -> Bool { return _scalar(value, has: property.code) }

        var description: String {
            var text: String = ""
            _append(&text, scalar: value)
            return text
        }

        func escaped(asASCII: Bool) -> String {
            if isASCII || !asASCII { return description.debugDescription.dropFirst().dropLast()._string }
            let digits: String = String(value, radix: 16, uppercase: true)
            let padding: String = _repeat("0", (value > 0xFFFF ? 8 : 4) - digits.count)
            return "\\u{\(padding)\(digits)}"
        }

        struct Properties {
            let _scalar: Unicode.Scalar

            var isAlphabetic: Bool { return _scalar._has(.alphabetic) }
            var isWhitespace: Bool { return _scalar._has(.whitespace) }
            var isUppercase: Bool { return _scalar._has(.uppercase) }
            var isLowercase: Bool { return _scalar._has(.lowercase) }
            var isCased: Bool { return _scalar._has(.cased) }
            var isMath: Bool { return _scalar._has(.math) }
            var isDiacritic: Bool { return _scalar._has(.diacritic) }
            var isIdeographic: Bool { return _scalar._has(.ideographic) }
            var isEmoji: Bool { return _scalar._has(.emoji) }
            var isEmojiPresentation: Bool { return _scalar._has(.emojiPresentation) }
            var isHexDigit: Bool { return Character(_scalar).isHexDigit }
            var isASCIIHexDigit: Bool { return _scalar.isASCII && isHexDigit }
            var lowercaseMapping: String { return _scalar.description.lowercased() }
            var uppercaseMapping: String { return _scalar.description.uppercased() }
        }
    }
}

typealias UnicodeScalar = Unicode.Scalar
typealias UTF8 = Unicode.UTF8
typealias UTF16 = Unicode.UTF16

extension UInt8 {
    init(ascii scalar: Unicode.Scalar) {
        _trapIf(!scalar.isASCII, "Code point value does not fit into ASCII")
        self = UInt8(_word: scalar.value._word)
    }
}

extension UInt32 {
    init(_ scalar: Unicode.Scalar) { self = scalar.value }
}

extension UInt64 {
    init(_ scalar: Unicode.Scalar) { self = UInt64(scalar.value) }
}
