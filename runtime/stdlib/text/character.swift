// character.swift: one extended grapheme cluster.

/// Each word is a scalar's value, or a number from 0x110000 up by which the runtime knows a longer cluster. So a
/// character is never counted, and two are equal if the words for their composed normal forms are.
struct Character: Comparable, Hashable, ExpressibleByExtendedGraphemeClusterLiteral, _BuiltinTextLiteral,
    LosslessStringConvertible, CustomDebugStringConvertible
{
    typealias ExtendedGraphemeClusterLiteralType = Character
    typealias UnicodeScalarLiteralType = String
    let _canonical: UInt32
    let _spelling: UInt32

    @_transparent init(_ascii byte: UInt8) {
        _canonical = UInt32(_word: byte._word)
        _spelling = UInt32(_word: byte._word)
    }

    init(_text: String) { self = _character(_text, after: 0, _text._end).0 }
    @_transparent init(extendedGraphemeClusterLiteral value: Character) { self = value }

    // This comes first, so that `Character(.init(byte))` means a scalar.
    init(_ scalar: Unicode.Scalar) {
        if scalar.isASCII {
            self.init(_ascii: UInt8(_word: scalar.value._word))
        } else {
            self.init(_text: scalar.description)
        }
    }

    init(_ text: String) {
        _trapIf(text.count != 1, "Can't form a Character from a String that is not one extended grapheme cluster")
        self.init(_text: text)
    }

    @_transparent static func == (lhs: Character, rhs: Character) -> Bool { return lhs._canonical == rhs._canonical }

    static func < (lhs: Character, rhs: Character) -> Bool {
        if (lhs._canonical < 0x110000)._and(rhs._canonical < 0x110000) { return lhs._canonical < rhs._canonical }
        return _isLess(character: lhs, rhs)
    }

    static func _sort(_ elements: inout _Buffer<Character>) {
        elements.makeUnique()
        _sortCharacters(&elements)
    }

    func hash(into hasher: inout Hasher) { hasher._mix(_canonical._word) }

    var description: String { return _characterText(self) }
    var debugDescription: String { return description.debugDescription }
    var unicodeScalars: String.UnicodeScalarView { return description.unicodeScalars }
    var utf8: String.UTF8View { return description.utf8 }
    var utf16: String.UTF16View { return description.utf16 }
    func lowercased() -> String { return description.lowercased() }
    func uppercased() -> String { return description.uppercased() }
}

// Properties.
extension Character {
    @_transparent var _isOneByte: Bool { return _spelling < 0x80 }
    @_transparent func _isAmong(_ first: UInt32, _ count: UInt32) -> Bool { return _spelling &- first < count }
    func _has(_ property: _ScalarProperty) -> Bool { return _scalar(_firstScalar(of: self), has: property.code) }

    /// The first of the longer clusters is always CR LF.
    var asciiValue: UInt8? {
        if _isOneByte { return UInt8(_word: _spelling._word) }
        if _spelling == 0x110000 { return 10 }
        return nil
    }

    var isASCII: Bool { return !asciiValue._isNil }
    var isNumber: Bool { return _isOneByte ? _isAmong(48, 10) : _has(.number) }
    var isLetter: Bool { return _isOneByte ? _isAmong(65, 26)._or(_isAmong(97, 26)) : _has(.alphabetic) }
    var isWhitespace: Bool { return _isOneByte ? (_spelling == 32)._or(_isAmong(9, 5)) : _has(.whitespace) }
    var isNewline: Bool { return _isOneByte ? _isAmong(10, 4) : _has(.newline) }
    var isUppercase: Bool { return _isOneByte ? _isAmong(65, 26) : _has(.uppercase) }
    var isLowercase: Bool { return _isOneByte ? _isAmong(97, 26) : _has(.lowercase) }
    var isCased: Bool { return _has(.cased) }
    var isPunctuation: Bool { return _has(.punctuation) }
    var isSymbol: Bool { return _has(.symbol) }
    var isMathSymbol: Bool { return _has(.math) }
    var isCurrencySymbol: Bool { return _has(.currency) }
    var isWholeNumber: Bool { return !wholeNumberValue._isNil }
    var isHexDigit: Bool { return !hexDigitValue._isNil }

    var wholeNumberValue: Int? {
        if _isAmong(48, 10) { return _spelling._word &- 48 }
        let value: Int = _wholeNumber(ofScalar: _spelling)
        if value < 0 { return nil }
        return value
    }

    var hexDigitValue: Int? {
        let fullwidthShift: Int = _isAmong(0xFF10, 0x37) ? 0xFEE0 : 0
        let value: Int = _spelling._word &- fullwidthShift
        if value >= 48 && value <= 57 { return value &- 48 }
        if value | 32 >= 97 && value | 32 <= 102 { return (value | 32) &- 87 }
        return nil
    }
}
