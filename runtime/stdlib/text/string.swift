// string.swift: String. runtime/support/string.h describes the encoding.

struct String: StringProtocol, RangeReplaceableCollection, _BuiltinTextLiteral, CustomDebugStringConvertible {
    typealias Element = Character
    typealias Iterator = IndexingIterator<String>
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<String>
    typealias StringLiteralType = String
    typealias ExtendedGraphemeClusterLiteralType = String
    typealias UnicodeScalarLiteralType = String
    var _first: UInt64
    var _second: _Reference

    struct Index: Comparable, Hashable, CustomDebugStringConvertible {
        let _offset: Int

        @_transparent init(_offset: Int) { self._offset = _offset }
        @_transparent static func == (lhs: Index, rhs: Index) -> Bool { return lhs._offset == rhs._offset }
        @_transparent static func < (lhs: Index, rhs: Index) -> Bool { return lhs._offset < rhs._offset }
        func hash(into hasher: inout Hasher) { hasher._mix(_offset) }
        var debugDescription: String { return _offset == 0 ? "0[any]" : "\(_offset)[utf8]" }
    }

    @_transparent init() { self = "" }
    @_transparent init(_text: String) { self = _text }
    @_transparent init(stringLiteral value: String) { self = value }
    @_transparent init(_ text: String) { self = text }
    @_transparent init(_ text: Substring) { self = text._string }
    @_transparent init(_ character: Character) { self = _characterText(character) }
    init<S: StringProtocol>(_ text: S) { self = text._string }
    init<T: LosslessStringConvertible>(_ value: T) { self = value.description }

    init<S: Sequence>(_ characters: S) where S.Element == Character {
        if S.self == Array<Character>.self || S.self == ArraySlice<Character>.self {
            self = _join(characters._toArray()._buffer)
        } else {
            self = ""
            append(contentsOf: characters)
        }
    }

    init<T>(describing value: T) {
        self = ""
        _write(value, to: &self)
    }

    init<T>(reflecting value: T) {
        self = ""
        _writeDebug(value, to: &self)
    }

    init<T: BinaryInteger>(_integer value: T) {
        self = ""
        if T.isSigned {
            _append(&self, int: value._word)
        } else {
            _append(&self, unsigned: UInt(_word: value._word))
        }
    }

    @_disfavoredOverload init<T: BinaryInteger>(_ value: T, radix: Int = 10, uppercase: Bool = false) {
        _trapIf((radix < 2)._or(radix > 36), "Radix must be between 2 and 36")
        self = _format(UInt64(_word: value.magnitude._word), value._isNegative, radix, uppercase)
    }

    init(repeating piece: String, count: Int) {
        _trapIf(count < 0, "Negative count not allowed")
        self = _repeat(piece, count)
    }

    init(repeating character: Character, count: Int) { self.init(repeating: _characterText(character), count: count) }

    init<C: Collection>(decoding bytes: C, as encoding: UTF8.Type) where C.Element == UInt8 {
        self = _decode(bytes._toArray()._buffer)
    }

    init<C: Collection>(decoding units: C, as encoding: UTF16.Type) where C.Element == UInt16 {
        self = _decode(utf16: units._toArray()._buffer)
    }

    @_transparent var _isSmall: Bool { return _second.bits < 0 }
    @_transparent var _isPlain: Bool { return _select(_isSmall, _second.bits, _first._word) & 0x4000_0000_0000_0000 == 0 }
    @_transparent var _isSmallAndPlain: Bool { return _second.bits._shiftedRight(62) == -2 }

    @_transparent var _base: String { return self }
    @_transparent var _string: String { return self }
    @_transparent var _start: Int { return 0 }
    @_transparent var _end: Int {
        return _select(_isSmall, _second.bits._shiftedRight(56) & 15, _first._word & 0x3FFF_FFFF_FFFF_FFFF)
    }

    @_transparent func _byte(_ offset: Int) -> UInt8 {
        if !_isSmall { return _second.byte(at: offset &+ 24) }
        return UInt8(_word: _select(offset < 8, _first._word, _second.bits)._shiftedRight(offset &* 8))
    }

    static func == (lhs: String, rhs: String) -> Bool {
        if lhs._isSmallAndPlain._and(rhs._isSmallAndPlain) {
            return (lhs._first == rhs._first)._and(lhs._second.bits == rhs._second.bits)
        }
        return _areEqual(lhs, rhs)
    }

    @_transparent static func < (lhs: String, rhs: String) -> Bool { return _isLess(lhs, rhs) }

    static func _sort(_ elements: inout _Buffer<String>) {
        elements.makeUnique()
        _sortStrings(&elements)
    }

    func hash(into hasher: inout Hasher) {
        let words: (Int, Int) = _isSmallAndPlain ? (_first._word, _second.bits) : _digest(self, 0, _end)
        hasher._mix(words.0)
        hasher._mix(words.1)
    }

    @_transparent static func + (lhs: __owned String, rhs: String) -> String { return _concatenate(lhs, rhs) }
    @_transparent static func += (lhs: inout String, rhs: String) { _append(&lhs, rhs) }
    @_transparent mutating func write(_ text: String) { _append(&self, text) }
    @_transparent mutating func append(_ text: String) { _append(&self, text) }
    @_transparent mutating func append(_ character: __owned Character) { _append(&self, character: character) }
    mutating func append(contentsOf text: String) { _append(&self, text) }
    mutating func append(contentsOf text: Substring) { _append(&self, text._base, text._start, text._end) }

    mutating func append<S: Sequence>(contentsOf characters: S) where S.Element == Character {
        for character in characters { _append(&self, character: character) }
    }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Index>, with characters: C)
    where C.Element == Character {
        _checkBounds(bounds)
        _replace(&self, bounds.lowerBound._offset, bounds.upperBound._offset, String(characters))
    }

    mutating func removeSubrange(_ bounds: Range<Index>) {
        _checkBounds(bounds)
        _replace(&self, bounds.lowerBound._offset, bounds.upperBound._offset, "")
    }

    mutating func replace<A: StringProtocol, B: StringProtocol>(_ old: A, with new: B, maxReplacements: Int = Int.max) {
        self = replacing(old, with: new, maxReplacements: maxReplacements)
    }
}

@_runtime("apus_string_from_utf16") func _decode(utf16 units: _Buffer<UInt16>) -> String

extension String.Index {
    init(encodedOffset: Int) { _offset = encodedOffset }
    var encodedOffset: Int { return _offset }

    init?<S: StringProtocol>(_ index: String.Index, within text: S) {
        let next: Int = index._offset < text._end ? text.index(after: index)._offset : text._end
        if index._offset < text._end && text.index(before: String.Index(_offset: next)) != index { return nil }
        self = index
    }

    func samePosition(in text: String) -> String.Index? { return String.Index(self, within: text) }
    func samePosition(in view: String.UTF8View) -> String.Index? { return self }
    func samePosition(in view: String.UTF16View) -> String.Index? { return samePosition(in: view._text.unicodeScalars) }

    func samePosition(in view: String.UnicodeScalarView) -> String.Index? {
        return self == view.endIndex || !UTF8.isContinuation(view._text.utf8[self]) ? self : nil
    }

    init<S: StringProtocol>(utf16Offset offset: Int, in text: S) {
        self = text.utf16.index(text.startIndex, offsetBy: offset)
    }

    func utf16Offset<S: StringProtocol>(in text: S) -> Int {
        return text.utf16.distance(from: text.startIndex, to: self)
    }
}

struct StaticString: ExpressibleByStringLiteral, _BuiltinTextLiteral, CustomStringConvertible {
    typealias StringLiteralType = String
    let description: String

    init(_text: String) { description = _text }
    init(stringLiteral value: String) { description = value }
    var utf8CodeUnitCount: Int { return description._end }
}
