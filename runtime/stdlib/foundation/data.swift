// data.swift: bytes, and text encoded as bytes.

struct Data: RandomAccessCollection, MutableCollection, RangeReplaceableCollection, Hashable, CustomStringConvertible,
    CustomDebugStringConvertible
{
    typealias Element = UInt8
    typealias Index = Int
    typealias Iterator = IndexingIterator<ArraySlice<UInt8>>
    typealias SubSequence = Data
    typealias Indices = Range<Int>
    /// A slice of data keeps its indices.
    var _bytes: ArraySlice<UInt8>

    init() { _bytes = [] }
    init(_bytes: ArraySlice<UInt8>) { self._bytes = _bytes }
    init<S: Sequence>(_ bytes: S) where S.Element == UInt8 { _bytes = ArraySlice<UInt8>(bytes) }
    init(bytes: [UInt8]) { self.init(bytes) }
    init(count: Int) { self.init(repeating: 0, count: count) }
    init(capacity: Int) { self.init() }

    var startIndex: Int { return _bytes.startIndex }
    var endIndex: Int { return _bytes.endIndex }
    var description: String { return "\(count) bytes" }
    var debugDescription: String { return description }
    func makeIterator() -> IndexingIterator<ArraySlice<UInt8>> { return _bytes.makeIterator() }
    func _toArray() -> [UInt8] { return _bytes._toArray() }

    subscript(position: Int) -> UInt8 {
        get { return _bytes[position] }
        set { _bytes[position] = newValue }
    }

    subscript(bounds: Range<Int>) -> Data {
        get { return Data(_bytes: _bytes[bounds]) }
        set { _bytes[bounds] = newValue._bytes }
    }

    func subdata(in bounds: Range<Int>) -> Data { return Data(_bytes[bounds]) }
    mutating func append(_ byte: __owned UInt8) { _bytes.append(byte) }
    mutating func append(_ other: Data) { _bytes += other._bytes }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Int>, with bytes: C) where C.Element == UInt8 {
        _bytes.replaceSubrange(bounds, with: bytes)
    }
}

// Base 64.
extension Data {
    static var _digits: [UInt8] {
        return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8._toArray()
    }

    /// Cuts the bits of all the values anew, and fills the last piece with zeros.
    static func _regroup(_ values: [UInt8], from oldWidth: Int, to newWidth: Int) -> [UInt8] {
        var pieces: [UInt8] = []
        var (bits, width): (Int, Int) = (0, 0)
        for value in values {
            (bits, width) = (bits << oldWidth | value._word, width + oldWidth)
            while width >= newWidth {
                width -= newWidth
                pieces.append(UInt8(bits >> width))
                bits &= (1 << width) - 1
            }
        }
        if width > 0 { pieces.append(UInt8(bits << (newWidth - width))) }
        return pieces
    }

    func base64EncodedString() -> String {
        let digits: [UInt8] = Data._digits
        let text: [UInt8] = Data._regroup(_toArray(), from: 8, to: 6).map { (value: UInt8) -> UInt8 in digits[value._word] }
        return _decode(text._buffer) + String(repeating: "=", count: -text.count & 3)
    }

    init?(base64Encoded text: String) {
        let digits: [UInt8] = Data._digits
        let padding: Int = text.hasSuffix("==") ? 2 : text.hasSuffix("=") ? 1 : 0
        var values: [UInt8] = []
        for digit in text.utf8.dropLast(padding) {
            guard let value = digits.firstIndex(of: digit) else { return nil }
            values.append(UInt8(value))
        }
        if (values.count + padding) % 4 != 0 { return nil }
        self.init(Data._regroup(values, from: 6, to: 8).prefix(values.count * 6 / 8))
    }
}

extension String {
    struct Encoding: Hashable, RawRepresentable {
        let rawValue: UInt

        static var ascii: Encoding { return Encoding(rawValue: 1) }
        static var utf8: Encoding { return Encoding(rawValue: 4) }
        static var isoLatin1: Encoding { return Encoding(rawValue: 5) }

        /// Of an encoding in which each byte is a scalar.
        var _limit: UInt32 { return self == Encoding.ascii ? 0x80 : 0x100 }
    }

    var _withoutByteOrderMark: String {
        return _end >= 3 && _byte(0) == 0xEF && _byte(1) == 0xBB && _byte(2) == 0xBF ? _copy(self, 3, _end) : self
    }

    init?(data: Data, encoding: Encoding) { self.init(bytes: data, encoding: encoding) }

    init?<S: Sequence>(bytes: S, encoding: Encoding) where S.Element == UInt8 {
        let all: [UInt8] = bytes._toArray()
        if encoding == Encoding.utf8 {
            self = _decode(all._buffer)
            if !utf8.elementsEqual(all) { return nil }
            self = _withoutByteOrderMark
            return
        }
        self = ""
        for byte in all {
            if UInt32(byte) >= encoding._limit { return nil }
            _append(&self, scalar: UInt32(byte))
        }
    }
}

extension StringProtocol {
    func data(using encoding: String.Encoding, allowLossyConversion: Bool = false) -> Data? {
        if encoding == String.Encoding.utf8 { return Data(utf8) }
        var data: Data = Data()
        for scalar in unicodeScalars {
            if scalar.value >= encoding._limit && !allowLossyConversion { return nil }
            data.append(scalar.value < encoding._limit ? UInt8(scalar.value) : UInt8(ascii: "?"))
        }
        return data
    }

    func lengthOfBytes(using encoding: String.Encoding) -> Int { return data(using: encoding)?.count ?? 0 }

    func cString(using encoding: String.Encoding) -> [CChar]? {
        guard let bytes = data(using: encoding) else { return nil }
        return bytes.map { (byte: UInt8) -> CChar in CChar(bitPattern: byte) } + [0]
    }
}
