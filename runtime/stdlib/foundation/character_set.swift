// character_set.swift: sets of scalars, held as a test. The answers for ASCII are kept as bits.

typealias NSCharacterSet = CharacterSet

struct CharacterSet: ExpressibleByArrayLiteral, Hashable {
    typealias ArrayLiteralElement = Unicode.Scalar
    let _low: Int
    let _high: Int
    let _test: (Unicode.Scalar) -> Bool

    init(_low: Int, _high: Int, _test: @escaping (Unicode.Scalar) -> Bool) {
        self._low = _low
        self._high = _high
        self._test = _test
    }

    init(_property property: _ScalarProperty, _ low: UInt64, _ high: UInt64) {
        self.init(_low: low._word, _high: high._word) { (scalar: Unicode.Scalar) -> Bool in scalar._has(property) }
    }

    init() { self.init(charactersIn: "") }
    init(arrayLiteral scalars: Unicode.Scalar...) { self.init(scalars) }
    init(charactersIn range: ClosedRange<Unicode.Scalar>) { self.init(_where: range.contains) }
    init(charactersIn range: Range<Unicode.Scalar>) { self.init(_where: range.contains) }

    init<S: Sequence>(_ scalars: S) where S.Element == Unicode.Scalar {
        self.init(charactersIn: String(String.UnicodeScalarView(scalars)))
    }

    init(charactersIn text: String) {
        var low: Int = 0
        var high: Int = 0
        for byte in text.utf8 {
            if byte < 64 { low |= Int(1)._shiftedLeft(byte._word) }
            if byte >= 64 && byte < 128 { high |= Int(1)._shiftedLeft(byte._word) }
        }
        self.init(_low: low, _high: high) { (scalar: Unicode.Scalar) -> Bool in text.unicodeScalars.contains(scalar) }
    }

    init(_where test: @escaping (Unicode.Scalar) -> Bool) {
        var low: Int = 0
        var high: Int = 0
        for bit in 0..<64 {
            low |= test(Unicode.Scalar(_value: bit))._word._shiftedLeft(bit)
            high |= test(Unicode.Scalar(_value: bit + 64))._word._shiftedLeft(bit)
        }
        self.init(_low: low, _high: high, _test: test)
    }

    static var whitespaces: CharacterSet { return CharacterSet(_property: .blank, 0x1_0000_0200, 0) }
    static var newlines: CharacterSet { return CharacterSet(_property: .newline, 0x3C00, 0) }
    static var whitespacesAndNewlines: CharacterSet { return CharacterSet(_property: .whitespace, 0x1_0000_3E00, 0) }
    static var decimalDigits: CharacterSet { return CharacterSet(_property: .decimalDigit, 0x03FF_0000_0000_0000, 0) }
    static var letters: CharacterSet { return CharacterSet(_property: .letterOrMark, 0, 0x07FF_FFFE_07FF_FFFE) }
    static var uppercaseLetters: CharacterSet { return CharacterSet(_property: .capital, 0, 0x07FF_FFFE) }
    static var lowercaseLetters: CharacterSet { return CharacterSet(_property: .smallLetter, 0, 0x07FF_FFFE_0000_0000) }

    static var alphanumerics: CharacterSet {
        return CharacterSet(_property: .alphanumeric, 0x03FF_0000_0000_0000, 0x07FF_FFFE_07FF_FFFE)
    }

    static var punctuationCharacters: CharacterSet {
        return CharacterSet(_property: .punctuation, 0x8C00_F7EE_0000_0000, 0x2800_0000_B800_0001)
    }

    static var symbols: CharacterSet {
        return CharacterSet(_property: .symbol, 0x7000_0810_0000_0000, 0x5000_0001_4000_0000)
    }

    static var controlCharacters: CharacterSet {
        return CharacterSet(_property: .control, 0xFFFF_FFFF, 0x8000_0000_0000_0000)
    }

    static var nonBaseCharacters: CharacterSet { return CharacterSet(_property: .mark, 0, 0) }
    static var urlHostAllowed: CharacterSet { return _urlAllowed(":[]") }
    static var urlPathAllowed: CharacterSet { return _urlAllowed(":@/").subtracting(CharacterSet(charactersIn: ";")) }
    static var urlQueryAllowed: CharacterSet { return _urlAllowed(":@/?") }
    static var urlFragmentAllowed: CharacterSet { return urlQueryAllowed }

    static func _urlAllowed(_ extra: String) -> CharacterSet {
        return CharacterSet(charactersIn: "-._~!$&'()*+,;=" + extra).union(alphanumerics.intersection(CharacterSet(charactersIn: "0"..."z")))
    }

    static func == (lhs: CharacterSet, rhs: CharacterSet) -> Bool { return lhs.symmetricDifference(rhs).isEmpty }
    func hash(into hasher: inout Hasher) { hasher._mix(_low ^ _high) }

    func contains(_ scalar: Unicode.Scalar) -> Bool {
        let value: Int = scalar.value._word
        return value < 128 ? _select(value < 64, _low, _high)._shiftedRight(value) & 1 != 0 : _test(scalar)
    }

    var inverted: CharacterSet {
        return CharacterSet(_low: ~_low, _high: ~_high) { (scalar: Unicode.Scalar) -> Bool in !self._test(scalar) }
    }

    func union(_ other: CharacterSet) -> CharacterSet {
        return CharacterSet(_low: _low | other._low, _high: _high | other._high) { (scalar: Unicode.Scalar) -> Bool in
            self._test(scalar) || other._test(scalar)
        }
    }

    func intersection(_ other: CharacterSet) -> CharacterSet { return inverted.union(other.inverted).inverted }
    func subtracting(_ other: CharacterSet) -> CharacterSet { return intersection(other.inverted) }
    func symmetricDifference(_ other: CharacterSet) -> CharacterSet { return union(other).subtracting(intersection(other)) }
    func isSubset(of other: CharacterSet) -> Bool { return subtracting(other).isEmpty }
    func isSuperset(of other: CharacterSet) -> Bool { return other.isSubset(of: self) }
    func isDisjoint(with other: CharacterSet) -> Bool { return intersection(other).isEmpty }

    var isEmpty: Bool {
        if _low | _high != 0 { return false }
        for value in 128..<0x110000 {
            if let scalar = Unicode.Scalar(value), _test(scalar) { return false }
        }
        return true
    }

    mutating func formUnion(_ other: CharacterSet) { self = union(other) }
    mutating func formIntersection(_ other: CharacterSet) { self = intersection(other) }
    mutating func subtract(_ other: CharacterSet) { self = subtracting(other) }
    mutating func invert() { self = inverted }
    mutating func insert(charactersIn text: String) { formUnion(CharacterSet(charactersIn: text)) }
    mutating func insert(charactersIn range: ClosedRange<Unicode.Scalar>) { formUnion(CharacterSet(charactersIn: range)) }
    mutating func remove(charactersIn text: String) { subtract(CharacterSet(charactersIn: text)) }
    mutating func insert(_ scalar: Unicode.Scalar) { insert(charactersIn: scalar.description) }
    mutating func remove(_ scalar: Unicode.Scalar) { remove(charactersIn: scalar.description) }
}
