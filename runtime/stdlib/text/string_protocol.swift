// string_protocol.swift: what String and Substring share, written over a string and two byte offsets into it.

protocol StringProtocol: BidirectionalCollection, Comparable, Hashable, ExpressibleByStringInterpolation,
    LosslessStringConvertible, TextOutputStream
where Element == Character, Index == String.Index, SubSequence == Substring, StringLiteralType == String {
    var _base: String { get }
    var _start: Int { get }
    var _end: Int { get }
    /// Its own bytes, as a string.
    var _string: String { get }
}

// Characters. In plain text each is one byte, so indices move in constant time.
extension StringProtocol {
    @_transparent var startIndex: String.Index { return String.Index(_offset: _start) }
    @_transparent var endIndex: String.Index { return String.Index(_offset: _end) }
    @_transparent var isEmpty: Bool { return _start == _end }
    var count: Int { return _base._isPlain ? _end &- _start : _characterCount(_base, _start, _end) }
    var underestimatedCount: Int { return _base._isPlain ? _end &- _start : 0 }

    @inline(__always) func _next(_ position: inout String.Index) -> Character? {
        let i: Int = position._offset
        if i >= _end { return nil }
        let step: (Character, Int) =
            _base._isPlain ? (Character(_ascii: _base._byte(i)), i &+ 1) : _character(_base, after: i, _end)
        position = String.Index(_offset: step.1)
        return step.0
    }

    func _toArray() -> [Character] {
        return Array<Character>(_buffer: _fill(_Buffer<Character>(capacity: count), _base, _start, _end))
    }

    func _previous(_ position: inout String.Index) -> Character? {
        let i: Int = position._offset
        if i <= _start { return nil }
        let step: (Character, Int) =
            _base._isPlain ? (Character(_ascii: _base._byte(i &- 1)), i &- 1) : _character(_base, before: i, _start)
        position = String.Index(_offset: step.1)
        return step.0
    }

    @_transparent func _check(_ offset: Int) {
        _trapIf((offset < _start)._or(offset >= _end), "String index is out of bounds")
    }

    subscript(position: String.Index) -> Character {
        let i: Int = position._offset
        _check(i)
        return _base._isPlain ? Character(_ascii: _base._byte(i)) : _character(_base, after: i, _end).0
    }

    subscript(bounds: Range<String.Index>) -> Substring {
        _checkBounds(bounds)
        return Substring(_base: _base, bounds.lowerBound._offset, bounds.upperBound._offset)
    }

    func index(after i: String.Index) -> String.Index {
        _check(i._offset)
        return String.Index(_offset: _base._isPlain ? i._offset &+ 1 : _character(_base, after: i._offset, _end).1)
    }

    func index(before i: String.Index) -> String.Index {
        _check(i._offset &- 1)
        return String.Index(_offset: _base._isPlain ? i._offset &- 1 : _character(_base, before: i._offset, _start).1)
    }

    func index(_ i: String.Index, offsetBy n: Int) -> String.Index {
        let offset: Int = _offset(i._offset, movedBy: n)
        _trapIf((offset < _start)._or(offset > _end), "String index is out of bounds")
        return String.Index(_offset: offset)
    }

    func index(_ i: String.Index, offsetBy n: Int, limitedBy limit: String.Index) -> String.Index? {
        let from: Int = i._offset
        let bound: Int = limit._offset
        let offset: Int = _offset(from, movedBy: n)
        if n > 0 ? from <= bound && bound < offset : offset < bound && bound <= from { return nil }
        _trapIf((offset < _start)._or(offset > _end), "String index is out of bounds")
        return String.Index(_offset: offset)
    }

    /// Lies beyond the bounds if there are too few characters.
    func _offset(_ from: Int, movedBy n: Int) -> Int {
        return _base._isPlain ? from &+ Swift.min(n, _end &+ 1) : _skipCharacters(_base, _start, _end, from, n)
    }

    func distance(from start: String.Index, to end: String.Index) -> Int {
        let low: Int = Swift.min(start._offset, end._offset)
        let high: Int = Swift.max(start._offset, end._offset)
        _trapIf((low < _start)._or(high > _end), "String index is out of bounds")
        let steps: Int = _base._isPlain ? high &- low : _characterCount(_base, low, high)
        return end._offset < start._offset ? 0 &- steps : steps
    }
}

// Comparing and searching, all by canonical equivalence.
extension StringProtocol {
    func _order<Other: StringProtocol>(_ other: Other) -> Int {
        return _compare(_base, _start, _end, other._base, other._start, other._end)
    }

    @_disfavoredOverload static func == <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) == 0 }
    @_disfavoredOverload static func != <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) != 0 }
    @_disfavoredOverload static func < <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) < 0 }
    @_disfavoredOverload static func > <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) > 0 }
    @_disfavoredOverload static func <= <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) <= 0 }
    @_disfavoredOverload static func >= <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) >= 0 }
    @_disfavoredOverload static func ~= <R: StringProtocol>(lhs: Self, rhs: R) -> Bool { return lhs._order(rhs) == 0 }

    func hasPrefix<S: StringProtocol>(_ prefix: S) -> Bool { return _hasPrefix(_base, _start, _end, prefix._string) }
    func hasSuffix<S: StringProtocol>(_ suffix: S) -> Bool { return _hasSuffix(_base, _start, _end, suffix._string) }
    func contains(_ character: Character) -> Bool { return _find(_base, _start, _end, _characterText(character)).0 >= 0 }
    func contains<S: StringProtocol>(_ other: S) -> Bool { return _find(_base, _start, _end, other._string).0 >= 0 }

    func firstRange<S: StringProtocol>(of other: S) -> Range<String.Index>? {
        return _range(_find(_base, _start, _end, other._string))
    }

    func ranges<S: StringProtocol>(of other: S) -> [Range<String.Index>] {
        var found: [Range<String.Index>] = []
        var start: Int = _start
        while let range = _range(_find(_base, start, _end, other._string)) {
            found.append(range)
            if range.lowerBound._offset == _end { break }
            start = (range.isEmpty ? index(after: range.upperBound) : range.upperBound)._offset
        }
        return found
    }

    func _range(_ match: (Int, Int)) -> Range<String.Index>? {
        if match.0 < 0 { return nil }
        return Range<String.Index>(_unchecked: String.Index(_offset: match.0), String.Index(_offset: match.1))
    }

    func split(separator: Character, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true) -> [Substring] {
        return _whole._pieces(between: _characterText(separator), maxSplits, omittingEmptySubsequences)
    }

    @_disfavoredOverload func split<S: StringProtocol>(
        separator: S, maxSplits: Int = Int.max, omittingEmptySubsequences: Bool = true
    ) -> [Substring] {
        return _whole._pieces(between: separator._string, maxSplits, omittingEmptySubsequences)
    }

    func replacing<A: StringProtocol, B: StringProtocol>(
        _ old: A, with new: B, maxReplacements: Int = Int.max
    ) -> String {
        return _whole._pieces(between: old._string, maxReplacements, false).joined(separator: new._string)
    }
}

extension StringProtocol {
    @_transparent var _whole: Substring { return Substring(_base: _base, _start, _end) }

    func lowercased() -> String { return _changeCase(_base, _start, _end, false) }
    func uppercased() -> String { return _changeCase(_base, _start, _end, true) }

    var description: String { return _string }

    var debugDescription: String {
        var text: String = ""
        _append(&text, quoted: _string)
        return text
    }
}

extension Sequence where Element: StringProtocol {
    func joined(separator: String = "") -> String {
        var text: String = ""
        var isFirst: Bool = true
        for piece in self {
            if !isFirst && !separator.isEmpty { _append(&text, separator) }
            _append(&text, piece._base, piece._start, piece._end)
            isFirst = false
        }
        return text
    }
}
