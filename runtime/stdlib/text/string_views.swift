// string_views.swift: text as UTF-8 bytes, UTF-16 code units or scalars. Every view has the string's indices.

protocol _TextView: BidirectionalCollection, CustomStringConvertible, CustomDebugStringConvertible
where Index == String.Index, SubSequence == Self {
    init(_text: Substring)
    var _text: Substring { get }
}

extension _TextView {
    @_transparent var startIndex: String.Index { return _text.startIndex }
    @_transparent var endIndex: String.Index { return _text.endIndex }
    var description: String { return _text._string }
    subscript(bounds: Range<String.Index>) -> Self { return Self(_text: _text[bounds]) }

    /// In plain text, each byte is one element of every view.
    func distance(from start: String.Index, to end: String.Index) -> Int {
        if _text._base._isPlain { return end._offset - start._offset }
        return end < start ? -_steps(from: end, to: start) : _steps(from: start, to: end)
    }

    func index(_ i: String.Index, offsetBy n: Int) -> String.Index {
        if _text._base._isPlain { return _text.index(i, offsetBy: n) }
        return n < 0 ? _index(i, backward: -n) : _index(i, forward: n)
    }
}

extension String {
    struct UTF8View: _TextView {
        typealias Element = UInt8
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UTF8View>
        typealias SubSequence = UTF8View
        typealias Indices = DefaultIndices<UTF8View>
        let _text: Substring

        @_transparent init(_text: Substring) { self._text = _text }
        var count: Int { return _text._end &- _text._start }
        var debugDescription: String { return "UTF8View(\(_text.debugDescription))" }
        func index(after i: Index) -> Index { return Index(_offset: i._offset + 1) }
        func index(before i: Index) -> Index { return Index(_offset: i._offset - 1) }
        func index(_ i: Index, offsetBy n: Int) -> Index { return Index(_offset: i._offset + n) }
        func distance(from start: Index, to end: Index) -> Int { return end._offset - start._offset }

        func index(_ i: Index, offsetBy n: Int, limitedBy limit: Index) -> Index? {
            return _index(i, jumping: n, limit: limit)
        }

        subscript(position: Index) -> UInt8 {
            _text._check(position._offset)
            return _text._base._byte(position._offset)
        }

        @_transparent func _next(_ position: inout Index) -> UInt8? {
            let i: Int = position._offset
            if i >= _text._end { return nil }
            position = Index(_offset: i._plus(1))
            return _text._base._byte(i)
        }
    }

    struct UnicodeScalarView: _TextView, RangeReplaceableCollection {
        typealias Element = Unicode.Scalar
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UnicodeScalarView>
        typealias SubSequence = UnicodeScalarView
        typealias Indices = DefaultIndices<UnicodeScalarView>
        var _text: Substring

        @_transparent init(_text: Substring) { self._text = _text }
        init() { _text = Substring() }
        var debugDescription: String { return "StringUnicodeScalarView(\(_text.debugDescription))" }

        @inline(__always) func _read(_ offset: Int) -> (Unicode.Scalar, Int) {
            let byte: UInt8 = _text._base._byte(offset)
            return byte < 0x80 ? (Unicode.Scalar(byte), offset &+ 1) : _scalar(_text._base, after: offset)
        }

        subscript(position: Index) -> Unicode.Scalar {
            _text._check(position._offset)
            return _read(position._offset).0
        }

        func index(after i: Index) -> Index {
            _text._check(i._offset)
            return Index(_offset: _read(i._offset).1)
        }

        func index(before i: Index) -> Index {
            _text._check(i._offset &- 1)
            return Index(_offset: _text._base._scalarStart(i._offset &- 1))
        }

        @inline(__always) func _next(_ position: inout Index) -> Unicode.Scalar? {
            if position._offset >= _text._end { return nil }
            let step: (Unicode.Scalar, Int) = _read(position._offset)
            position = Index(_offset: step.1)
            return step.0
        }

        mutating func replaceSubrange<C: Collection>(_ bounds: Range<Index>, with scalars: C)
        where C.Element == Unicode.Scalar {
            var replacement: String = ""
            for scalar in scalars { _append(&replacement, scalar: scalar.value) }
            _text._replaceBytes(bounds, with: replacement)
        }
    }

    /// A trailing surrogate has the index of its scalar's second byte.
    struct UTF16View: _TextView {
        typealias Element = UInt16
        typealias Index = String.Index
        typealias Iterator = IndexingIterator<UTF16View>
        typealias SubSequence = UTF16View
        typealias Indices = DefaultIndices<UTF16View>
        let _text: Substring

        init(_text: Substring) { self._text = _text }
        var debugDescription: String { return "StringUTF16(\(_text.debugDescription))" }

        subscript(position: Index) -> UInt16 {
            let value: Int = _text.unicodeScalars[position].value._word
            if value < 0x10000 { return UInt16(_word: value) }
            let isLeading: Bool = _text._base._byte(position._offset) >= 0xF0
            return UInt16(_word: isLeading ? 0xD7C0 + value._shiftedRight(10) : 0xDC00 + (value & 0x3FF))
        }

        func index(after i: Index) -> Index {
            let next: Index = _text.unicodeScalars.index(after: i)
            return _text._base._byte(i._offset) >= 0xF0 ? Index(_offset: i._offset + 1) : next
        }

        func index(before i: Index) -> Index {
            let start: Index = _text.unicodeScalars.index(before: i)
            return i._offset - start._offset == 4 ? Index(_offset: start._offset + 1) : start
        }
    }

    func _scalarStart(_ offset: Int) -> Int {
        var start: Int = offset
        while _byte(start) & 0xC0 == 0x80 { start &-= 1 }
        return start
    }

    init(_ scalars: UnicodeScalarView) { self = scalars._text._string }
    init(_ bytes: UTF8View) { self.init(decoding: bytes, as: UTF8.self) }
    init(_ units: UTF16View) { self.init(decoding: units, as: UTF16.self) }

    // In Swift, slices of the views are types of their own, and these are for them.
    @_disfavoredOverload init?(_ bytes: UTF8View) { self.init(decoding: bytes, as: UTF8.self) }
    @_disfavoredOverload init?(_ units: UTF16View) { self.init(decoding: units, as: UTF16.self) }

    var unicodeScalars: UnicodeScalarView {
        get { return UnicodeScalarView(_text: _whole) }
        _modify {
            let end: Int = _end
            var view: UnicodeScalarView = UnicodeScalarView(_text: Substring(_base: _take(&self), 0, end))
            yield &view
            _initialize(view._text._string, &self)
        }
    }
}

extension StringProtocol {
    @_transparent var utf8: String.UTF8View { return String.UTF8View(_text: _whole) }
    var utf16: String.UTF16View { return String.UTF16View(_text: _whole) }
    var unicodeScalars: String.UnicodeScalarView { return String.UnicodeScalarView(_text: _whole) }
}

extension Substring {
    typealias UTF8View = String.UTF8View
    typealias UTF16View = String.UTF16View
    typealias UnicodeScalarView = String.UnicodeScalarView

    init(_ scalars: String.UnicodeScalarView) { self = scalars._text }
    init(_ bytes: String.UTF8View) { self = bytes._text }
}
