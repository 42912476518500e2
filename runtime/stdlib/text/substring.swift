// substring.swift: part of a string, which shares its storage and its indices.

struct Substring: StringProtocol, RangeReplaceableCollection, CustomDebugStringConvertible {
    typealias Element = Character
    typealias Index = String.Index
    typealias Iterator = IndexingIterator<Substring>
    typealias SubSequence = Substring
    typealias Indices = DefaultIndices<Substring>
    typealias StringLiteralType = String
    typealias ExtendedGraphemeClusterLiteralType = String
    typealias UnicodeScalarLiteralType = String
    var _base: String
    var _start: Int
    var _end: Int

    @_transparent init(_base: __owned String, _ start: Int, _ end: Int) {
        self._base = _base
        _start = start
        _end = end
    }

    init() { self.init(_base: "", 0, 0) }
    init(_ text: String) { self = text._whole }
    init(stringLiteral value: String) { self = value._whole }
    init<S: Sequence>(_ characters: S) where S.Element == Character { self = String(characters)._whole }

    var base: String { return _base }
    @_transparent var _string: String { return _copy(_base, _start, _end) }

    static func == (lhs: Substring, rhs: Substring) -> Bool { return lhs._order(rhs) == 0 }
    static func < (lhs: Substring, rhs: Substring) -> Bool { return lhs._order(rhs) < 0 }

    func hash(into hasher: inout Hasher) {
        let words: (Int, Int) = _digest(_base, _start, _end)
        hasher._mix(words.0)
        hasher._mix(words.1)
    }

    func filter(_ isIncluded: (Character) throws -> Bool) rethrows -> String { return try _string.filter(isIncluded) }
    mutating func write(_ text: String) { append(contentsOf: text) }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<String.Index>, with characters: C)
    where C.Element == Character {
        _replaceBytes(bounds, with: String(characters))
    }

    mutating func _replaceBytes(_ bounds: Range<String.Index>, with text: String) {
        _checkBounds(bounds)
        _replace(&_base, bounds.lowerBound._offset, bounds.upperBound._offset, text)
        _end += text._end - (bounds.upperBound._offset - bounds.lowerBound._offset)
    }

    func _pieces(between separator: String, _ maxSplits: Int, _ omitsEmpty: Bool) -> [Substring] {
        _trapIf(maxSplits < 0, "Must take zero or more splits")
        let room: _Buffer<Substring> = _Buffer<Substring>(capacity: 4)
        return Array<Substring>(_buffer: _splitText(room, _base, _start, _end, separator, maxSplits, omitsEmpty))
    }
}
