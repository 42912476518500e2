// strings.swift: Foundation's ways to search, cut and pad text.

@_runtime("apus_text_find_in_lines") @_pure
func _findInLines(_ base: String, _ start: Int, _ end: Int, _ needle: String) -> (Int, Int)

extension Substring {
    func _replacing(with new: String, matches next: (Substring) -> Range<String.Index>?) -> String {
        var result: String = ""
        var start: Int = _start
        while let match = next(Substring(_base: _base, start, _end)) {
            _append(&result, _base, start, match.lowerBound._offset)
            result += new
            start = match.upperBound._offset
        }
        _append(&result, _base, start, _end)
        return result
    }

    @inline(never) func _components(_ set: CharacterSet) -> [String] {
        var pieces: [String] = Array<String>()
        var start: Int = _start
        var offset: Int = start
        while offset < _end {
            let step: (Unicode.Scalar, Int) = unicodeScalars._read(offset)
            if set.contains(step.0) {
                pieces.append(_copy(_base, start, offset))
                start = step.1
            }
            offset = step.1
        }
        pieces.append(_copy(_base, start, _end))
        return pieces
    }

    @inline(never) func _components(_ separator: String) -> [String] {
        var pieces: [String] = Array<String>()
        var start: Int = _start
        while true {
            let match: (Int, Int) = separator.isEmpty ? (-1, -1) : _find(_base, start, _end, separator)
            pieces.append(_copy(_base, start, match.0 < 0 ? _end : match.0))
            if match.0 < 0 { return pieces }
            start = match.1
        }
    }

    @inline(never) func _trimming(_ set: CharacterSet) -> String {
        var start: Int = _start
        var end: Int = _end
        while start < end {
            let step: (Unicode.Scalar, Int) = unicodeScalars._read(start)
            if !set.contains(step.0) { break }
            start = step.1
        }
        while start < end {
            let last: Int = _base._scalarStart(end &- 1)
            if !set.contains(unicodeScalars._read(last).0) { break }
            end = last
        }
        return _copy(_base, start, end)
    }
}

extension String {
    /// With Foundation, no text contains the empty string, and CR LF contains a line feed.
    func contains<S: StringProtocol>(_ other: S) -> Bool { return !range(of: other)._isNil }
}

extension Substring {
    func contains<S: StringProtocol>(_ other: S) -> Bool { return !range(of: other)._isNil }
}

extension StringProtocol {
    func components<S: StringProtocol>(separatedBy separator: S) -> [String] {
        return _whole._components(separator._string)
    }

    func components(separatedBy set: CharacterSet) -> [String] { return _whole._components(set) }
    func trimmingCharacters(in set: CharacterSet) -> String { return _whole._trimming(set) }

    func range<S: StringProtocol>(of needle: S) -> Range<String.Index>? {
        if needle.isEmpty { return nil }
        return _range(_findInLines(_base, _start, _end, needle._string))
    }

    func replacingOccurrences<A: StringProtocol, B: StringProtocol>(of old: A, with new: B) -> String {
        return _whole._replacing(with: new._string) { (rest: Substring) -> Range<String.Index>? in rest.range(of: old) }
    }

    @_disfavoredOverload func replacingOccurrences<A: StringProtocol, B: StringProtocol>(
        of old: A, with new: B, options: String.CompareOptions = String.CompareOptions(),
        range: Range<String.Index>? = nil
    ) -> String {
        let bounds: Range<String.Index> = range ?? startIndex..<endIndex
        let forward: String.CompareOptions = options.subtracting(String.CompareOptions.backwards)
        let middle: String = self[bounds]._replacing(with: new._string) { (rest: Substring) -> Range<String.Index>? in
            rest.range(of: old, options: forward)
        }
        return replacingCharacters(in: bounds, with: middle)
    }

    func replacingCharacters<R: RangeExpression, S: StringProtocol>(in range: R, with new: S) -> String
    where R.Bound == String.Index {
        var text: Substring = _whole
        text._replaceBytes(range.relative(to: self), with: new._string)
        return text._string
    }

    /// Lengths count UTF-16 code units.
    func padding<S: StringProtocol>(toLength length: Int, withPad pad: S, startingAt offset: Int) -> String {
        _trapIf(length < 0, "The length to pad to is negative")
        let missing: Int = length - utf16.count
        if missing <= 0 { return String(utf16.prefix(length)) }
        _trapIf(offset < 0 || offset >= pad.utf16.count, "The index into the padding is out of range")
        if pad._end - pad._start == 1 { return _string + _repeat(pad._string, missing) }
        return _string + String(_repeat(pad._string, missing + 1).utf16.dropFirst(offset).prefix(missing))
    }

    var capitalized: String {
        var result: String = ""
        var isInWord: Bool = false
        for character in self {
            result += isInWord ? character.lowercased() : character.uppercased()
            isInWord = character.isLetter || (isInWord && (character == "'" || character == "\u{2019}"))
        }
        return result
    }

    func commonPrefix<S: StringProtocol>(with other: S, options: String.CompareOptions = []) -> String {
        let shared: [(Character, Character)] = zip(self, other).prefix { (pair: (Character, Character)) -> Bool in
            pair.0 == pair.1 || (!options.isEmpty && pair.0.description.compare(pair.1.description, options: options) == .orderedSame)
        }
        return prefix(shared.count)._string
    }

    func addingPercentEncoding(withAllowedCharacters allowed: CharacterSet) -> String? {
        let host: CharacterSet = CharacterSet.urlHostAllowed
        let isHostName: Bool = allowed._low == host._low && allowed._high == host._high && !(hasPrefix("[") && hasSuffix("]"))
        // A host has brackets and colons only if it is an IPv6 address.
        let kept: CharacterSet = isHostName ? allowed.subtracting(CharacterSet(charactersIn: ":[]")) : allowed
        var text: String = ""
        for byte in utf8 {
            let scalar: Unicode.Scalar = Unicode.Scalar(byte)
            text += scalar.isASCII && kept.contains(scalar) ? scalar.description : String(format: "%%%02X", byte)
        }
        return text
    }

    var removingPercentEncoding: String? {
        let pieces: [String.UTF8View] = utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        var bytes: [UInt8] = pieces[0]._toArray()
        for piece in pieces.dropFirst() {
            let digits: String = String(decoding: piece.prefix(2), as: UTF8.self)
            guard digits.count == 2, digits.first!.isHexDigit, let byte = UInt8(digits, radix: 16) else { return nil }
            bytes.append(byte)
            bytes += piece.dropFirst(2)
        }
        return String(bytes: bytes, encoding: .utf8)
    }

    func appending<S: StringProtocol>(_ other: S) -> String { return _string + other._string }
    func substring(from start: String.Index) -> String { return suffix(from: start)._string }
    func substring(to end: String.Index) -> String { return prefix(upTo: end)._string }
    func substring(with range: Range<String.Index>) -> String { return self[range]._string }

    func enumerateLines(invoking body: (String, inout Bool) -> Void) {
        var lines: [Substring] = _whole._split(Int.max, false) { (character: Character) -> Bool in character.isNewline }
        if lines[lines.count - 1].isEmpty { lines.removeLast() }
        var stops: Bool = false
        for line in lines where !stops { body(line._string, &stops) }
    }
}
