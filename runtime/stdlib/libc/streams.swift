// streams.swift: the C library's standard streams, and the descriptors under all files.

/// The codes are those of ApusFileAccess in runtime/support/system.h.
enum _FileAccess: Int {
    case read, replace, update
}

@_runtime("apus_file_open") func _openFile(_ path: String, _ access: Int) -> Int32
@_runtime("apus_file_read_bytes") func _readBytes(_ file: Int32, _ first: inout UInt8, _ capacity: Int) -> Int
@_runtime("apus_file_write_bytes") func _writeBytes(_ file: Int32, _ bytes: _Buffer<UInt8>) -> Int
@_runtime("close") @discardableResult func _closeFile(_ file: Int32) -> Int32
@_runtime("apus_input_redirect") func _redirectInput(_ file: Int32)
@_runtime("apus_input_byte") func getchar() -> Int32
@_runtime("apus_input_byte") func getchar_unlocked() -> Int32
@_runtime("apus_output_byte") func _printByte(_ byte: UInt8)
@_runtime("apus_output_error") func _printError(_ text: String)
@_runtime("apus_output_flush") func _flush()

struct _Stream {
    let _file: Int32
}

var stdin: _Stream { return _Stream(_file: 0) }
var stdout: _Stream { return _Stream(_file: 1) }
var stderr: _Stream { return _Stream(_file: 2) }
var STDIN_FILENO: Int32 { return 0 }
var STDOUT_FILENO: Int32 { return 1 }
var STDERR_FILENO: Int32 { return 2 }
@_runtime("isatty") func isatty(_ file: Int32) -> Int32
var EOF: Int32 { return -1 }

@discardableResult func fputs(_ text: String, _ stream: _Stream) -> Int32 {
    if stream._file == 2 {
        _printError(text)
    } else {
        _printText(text)
    }
    return 1
}

@discardableResult func puts(_ text: String) -> Int32 { return fputs(text + "\n", stdout) }

@discardableResult func putchar(_ character: Int32) -> Int32 {
    _printByte(UInt8(_word: character._word))
    return character & 0xFF
}

@discardableResult func putchar_unlocked(_ character: Int32) -> Int32 { return putchar(character) }
@discardableResult func putc(_ character: Int32, _ stream: _Stream) -> Int32 { return fputc(character, stream) }

@discardableResult func fputc(_ character: Int32, _ stream: _Stream) -> Int32 {
    return fwrite([UInt8(_word: character._word)], 1, 1, stream) == 1 ? character & 0xFF : EOF
}

@discardableResult func fwrite(_ bytes: [UInt8], _ size: Int, _ count: Int, _ stream: _Stream) -> Int {
    return _writeBytes(stream._file, Array<UInt8>(bytes[0..<size * count])._buffer) == 0 ? count : 0
}

@discardableResult func fflush(_ stream: _Stream?) -> Int32 {
    _flush()
    return 0
}

@discardableResult func freopen(_ path: String, _ mode: String, _ stream: _Stream) -> _Stream! {
    _trapIf(stream._file != 0, "'freopen' of anything but 'stdin' is not supported")
    let file: Int32 = _openFile(path, _FileAccess.read.rawValue)
    if file < 0 { return nil }
    _redirectInput(file)
    _closeFile(file)
    return stream
}

// Output is already written whenever its order could be seen, so a script's choice of buffering changes nothing.
var _IOFBF: Int32 { return 0 }
var _IOLBF: Int32 { return 1 }
var _IONBF: Int32 { return 2 }
func setbuf(_ stream: _Stream, _ buffer: _Nil) {}
@discardableResult func setvbuf(_ stream: _Stream, _ buffer: _Nil, _ mode: Int32, _ size: Int) -> Int32 { return 0 }
