// scanner.swift: reading words and numbers from text, left to right.
// Loaded for: Scanner

final class Scanner {
    let string: String
    var currentIndex: String.Index
    var charactersToBeSkipped: CharacterSet? = CharacterSet.whitespacesAndNewlines
    var caseSensitive: Bool = false

    init(string: String) {
        self.string = string
        currentIndex = string.startIndex
    }

    var isAtEnd: Bool { return _rest.isEmpty }
    var _options: String.CompareOptions { return caseSensitive ? [] : .caseInsensitive }

    var _rest: Substring {
        let rest: Substring = string[currentIndex...]
        guard let skipped = charactersToBeSkipped else { return rest }
        return rest.suffix(from: rest._run(of: skipped).endIndex)
    }

    /// Moves past the text unless it is empty.
    func _accept(_ text: Substring) -> String? {
        if text.isEmpty { return nil }
        currentIndex = text.endIndex
        return text._string
    }

    func scanCharacter() -> Character? { return _accept(_rest.prefix(1))?.first }
    func scanCharacters(from set: CharacterSet) -> String? { return _accept(_rest._run(of: set)) }
    func scanUpToCharacters(from set: CharacterSet) -> String? { return scanCharacters(from: set.inverted) }

    func scanString(_ wanted: String) -> String? {
        let text: Substring = _rest.prefix(wanted.count)
        return text.compare(wanted, options: _options) == .orderedSame ? _accept(text) : nil
    }

    func scanUpToString(_ wanted: String) -> String? {
        let rest: Substring = _rest
        return _accept(rest.prefix(upTo: rest.range(of: wanted, options: _options)?.lowerBound ?? rest.endIndex))
    }

    /// A number that is too large gives the type's limit.
    func _scanInteger<T: FixedWidthInteger>() -> T? {
        let rest: Substring = _rest
        let digits: Substring = rest._unsigned._run(of: .decimalDigits)
        if digits.isEmpty { return nil }
        currentIndex = digits.endIndex
        return T(rest.prefix(upTo: digits.endIndex)) ?? (rest.first == "-" ? T.min : T.max)
    }

    func scanInt() -> Int? { return _scanInteger() }
    func scanInt32() -> Int32? { return _scanInteger() }
    func scanInt64() -> Int64? { return _scanInteger() }
    func scanUInt64() -> UInt64? { return _scanInteger() }

    func scanDouble() -> Double? {
        let rest: Substring = _rest
        var after: Substring = rest._unsigned._afterDigits
        if after.first == "." { after = after.dropFirst()._afterDigits }
        if after.first == "e" || after.first == "E", after.dropFirst()._unsigned.first?.isWholeNumber == true {
            after = after.dropFirst()._unsigned._afterDigits
        }
        guard let value = Double(rest.prefix(upTo: after.startIndex)) else { return nil }
        currentIndex = after.startIndex
        return value
    }

    func scanFloat() -> Float? { return scanDouble().map { (value: Double) -> Float in Float(value) } }

    // The older forms, which fill in a variable.

    func _store<T>(_ value: T?, in result: inout T) -> Bool {
        if let found = value { result = found }
        return !value._isNil
    }

    @discardableResult func scanInt(_ result: inout Int) -> Bool { return _store(scanInt(), in: &result) }
    @discardableResult func scanDouble(_ result: inout Double) -> Bool { return _store(scanDouble(), in: &result) }

    @discardableResult func scanHexInt64(_ result: inout UInt64) -> Bool {
        _ = scanString("0x")
        guard let digits = scanCharacters(from: CharacterSet(charactersIn: "0123456789abcdefABCDEF")) else { return false }
        return _store(UInt64(digits, radix: 16) ?? UInt64.max, in: &result)
    }
}

extension Substring {
    func _run(of set: CharacterSet) -> Substring { return Substring(unicodeScalars.prefix(while: set.contains)) }
    var _unsigned: Substring { return first == "-" || first == "+" ? dropFirst() : self }
    var _afterDigits: Substring { return suffix(from: _run(of: .decimalDigits).endIndex) }
}
