// c_strings.swift: text as C has it, ended by a zero byte.

typealias CChar = Int8

/// Stands where Swift has a pointer to characters, which a script can pass on but not follow.
struct _CString {
    let _text: String
}

extension String {
    init(cString text: _CString) { self = text._text }
    init(cString bytes: [UInt8]) { self.init(decoding: bytes.prefix(upTo: bytes.firstIndex(of: 0) ?? bytes.count), as: UTF8.self) }
    init(cString bytes: [CChar]) { self.init(cString: bytes.map { (byte: CChar) -> UInt8 in UInt8(bitPattern: byte) }) }
    init(utf16CodeUnits units: [UInt16], count: Int) { self.init(decoding: units[..<count], as: UTF16.self) }
    init?(validatingUTF8 text: _CString) { self = text._text }
    init?(validatingCString bytes: [CChar]) { self.init(validatingUTF8: bytes) }

    init?(validatingUTF8 bytes: [CChar]) {
        self.init(cString: bytes)
        if !bytes.starts(with: utf8CString) { return nil }
    }

    var utf8CString: [CChar] { return utf8.map { (byte: UInt8) -> CChar in CChar(bitPattern: byte) } + [0] }
}

extension StringProtocol {
    func withCString<Result>(_ body: (_CString) throws -> Result) rethrows -> Result {
        return try body(_CString(_text: _string))
    }
}
