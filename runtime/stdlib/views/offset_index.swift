// offset_index.swift: an opaque index that counts from the start, and how it moves.

struct _OffsetIndex: Comparable, Hashable {
    let _offset: Int

    @_transparent static func == (lhs: _OffsetIndex, rhs: _OffsetIndex) -> Bool { return lhs._offset == rhs._offset }
    @_transparent static func < (lhs: _OffsetIndex, rhs: _OffsetIndex) -> Bool { return lhs._offset < rhs._offset }
    func hash(into hasher: inout Hasher) { hasher._mix(_offset) }
}

protocol _OffsetCollection: RandomAccessCollection where Index == _OffsetIndex {}

extension _OffsetCollection {
    var startIndex: _OffsetIndex { return _OffsetIndex(_offset: 0) }
    func index(after i: _OffsetIndex) -> _OffsetIndex { return _OffsetIndex(_offset: i._offset + 1) }
    func index(before i: _OffsetIndex) -> _OffsetIndex { return _OffsetIndex(_offset: i._offset - 1) }
    func index(_ i: _OffsetIndex, offsetBy n: Int) -> _OffsetIndex { return _OffsetIndex(_offset: i._offset + n) }
    func distance(from start: _OffsetIndex, to end: _OffsetIndex) -> Int { return end._offset - start._offset }
}
