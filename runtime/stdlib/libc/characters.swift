// characters.swift: the C library's functions of characters and strings.

@_runtime("toupper") @_pure func toupper(_ character: Int32) -> Int32
@_runtime("tolower") @_pure func tolower(_ character: Int32) -> Int32
@_runtime("isalpha") @_pure func isalpha(_ character: Int32) -> Int32
@_runtime("isalnum") @_pure func isalnum(_ character: Int32) -> Int32
@_runtime("isdigit") @_pure func isdigit(_ character: Int32) -> Int32
@_runtime("isspace") @_pure func isspace(_ character: Int32) -> Int32
@_runtime("isupper") @_pure func isupper(_ character: Int32) -> Int32
@_runtime("islower") @_pure func islower(_ character: Int32) -> Int32
@_runtime("ispunct") @_pure func ispunct(_ character: Int32) -> Int32

// C is given the address of the first byte.
@_runtime("strtol") func _strtol(_ text: inout CChar, _ end: Int, _ radix: Int32) -> Int
@_runtime("strtoul") func _strtoul(_ text: inout CChar, _ end: Int, _ radix: Int32) -> UInt
@_runtime("strtod") func _strtod(_ text: inout CChar, _ end: Int) -> Double

func strtol(_ text: String, _ end: _Nil, _ radix: Int32) -> Int {
    var bytes: [CChar] = text.utf8CString
    return _strtol(&bytes[0], 0, radix)
}

func strtoul(_ text: String, _ end: _Nil, _ radix: Int32) -> UInt {
    var bytes: [CChar] = text.utf8CString
    return _strtoul(&bytes[0], 0, radix)
}

func strtod(_ text: String, _ end: _Nil) -> Double {
    var bytes: [CChar] = text.utf8CString
    return _strtod(&bytes[0], 0)
}

func atoi(_ text: String) -> Int32 { return Int32(_word: atol(text)) }
func atol(_ text: String) -> Int { return strtol(text, nil, 10) }
func atof(_ text: String) -> Double { return strtod(text, nil) }
func strcmp(_ a: String, _ b: String) -> Int32 {
    for (left, right) in zip(a.utf8CString, b.utf8CString) where left != right || left == 0 {
        return Int32(UInt8(bitPattern: left)) - Int32(UInt8(bitPattern: right))
    }
    return 0
}

func strlen(_ text: String) -> Int { return text.utf8CString.firstIndex(of: 0)! }
