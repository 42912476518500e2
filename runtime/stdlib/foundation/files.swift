// files.swift: text files, the standard streams, and the process's surroundings.

@_runtime("apus_file_read") func _readFile(_ path: String, _ contents: inout String) -> Int
@_runtime("apus_file_write") func _writeFile(_ path: String, _ contents: String) -> Int
@_runtime("apus_file_remove") func _removeFile(_ path: String) -> Int
@_runtime("apus_file_exists") func _fileExists(_ path: String) -> Bool
@_runtime("apus_error_text") func _errorText(_ number: Int) -> String
@_runtime("apus_environment_entry") func _environmentEntry(_ index: Int) -> String
@_runtime("apus_input_rest") func _readRest() -> String

protocol LocalizedError: Error {
    var errorDescription: String? { get }
    var failureReason: String? { get }
    var recoverySuggestion: String? { get }
}

extension LocalizedError {
    var errorDescription: String? { return nil }
    var failureReason: String? { return nil }
    var recoverySuggestion: String? { return nil }
}

extension Error {
    var localizedDescription: String {
        if let text = (self as? any LocalizedError)?.errorDescription { return text }
        return "The operation could not be completed. (\(String(reflecting: Self.self)) error 1.)"
    }
}

struct _FileError: LocalizedError, CustomStringConvertible {
    let description: String
    var errorDescription: String? { return description }

    static func check(_ number: Int, _ action: String, _ path: String) throws {
        if number != 0 { throw _FileError(description: "Cannot \(action) '\(path)': \(_errorText(number))") }
    }
}

extension String {
    /// Files are read and written as UTF-8, of which ASCII is a part.
    struct Encoding: Hashable {
        let rawValue: UInt

        static var ascii: Encoding { return Encoding(rawValue: 1) }
        static var utf8: Encoding { return Encoding(rawValue: 4) }
    }

    init(contentsOfFile path: String, encoding: Encoding = Encoding.utf8) throws {
        var contents: String = ""
        try _FileError.check(_readFile(path, &contents), "read", path)
        self = contents
    }

    init(contentsOf url: URL, encoding: Encoding = Encoding.utf8) throws {
        self = try String(contentsOfFile: url.path, encoding: encoding)
    }

    init?(data: Data, encoding: Encoding) { self.init(bytes: data._bytes, encoding: encoding) }

    init?<S: Sequence>(bytes: S, encoding: Encoding) where S.Element == UInt8 {
        let all: [UInt8] = bytes._toArray()
        let text: String = _decode(all._buffer)
        if !text.utf8.elementsEqual(all) || !text._fits(encoding) { return nil }
        self = text
    }

    func _fits(_ encoding: Encoding) -> Bool {
        return encoding == Encoding.utf8 || utf8.allSatisfy { (byte: UInt8) -> Bool in byte < 0x80 }
    }
}

extension StringProtocol {
    func write(toFile path: String, atomically: Bool, encoding: String.Encoding) throws {
        try _FileError.check(_writeFile(path, _string), "write", path)
    }

    func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws {
        try write(toFile: url.path, atomically: atomically, encoding: encoding)
    }

    func data(using encoding: String.Encoding) -> Data? {
        if !_string._fits(encoding) { return nil }
        return Data(utf8)
    }
}

struct Data: RandomAccessCollection, MutableCollection, RangeReplaceableCollection, Hashable, CustomStringConvertible {
    typealias Element = UInt8
    typealias Index = Int
    typealias Iterator = IndexingIterator<Data>
    typealias SubSequence = Slice<Data>
    typealias Indices = Range<Int>
    var _bytes: [UInt8]

    init() { _bytes = [] }
    init<S: Sequence>(_ bytes: S) where S.Element == UInt8 { _bytes = bytes._toArray() }

    var startIndex: Int { return 0 }
    var endIndex: Int { return _bytes.count }
    var description: String { return "\(count) bytes" }

    subscript(position: Int) -> UInt8 {
        get { return _bytes[position] }
        set { _bytes[position] = newValue }
    }

    mutating func append(_ other: Data) { _bytes += other._bytes }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Int>, with bytes: C) where C.Element == UInt8 {
        _bytes.replaceSubrange(bounds, with: bytes)
    }
}

/// One of the standard streams, which carry text.
final class FileHandle {
    let fileDescriptor: Int32

    init(_descriptor: Int32) { fileDescriptor = _descriptor }
    static var standardInput: FileHandle { return FileHandle(_descriptor: 0) }
    static var standardOutput: FileHandle { return FileHandle(_descriptor: 1) }
    static var standardError: FileHandle { return FileHandle(_descriptor: 2) }

    func write(_ data: Data) { _Stream(_isError: fileDescriptor == 2)._write(_decode(data._bytes._buffer)) }
    func write(contentsOf data: Data) throws { write(data) }
    func readDataToEndOfFile() -> Data { return fileDescriptor == 0 ? Data(_readRest().utf8) : Data() }

    func readToEnd() throws -> Data? {
        let data: Data = readDataToEndOfFile()
        if data.isEmpty { return nil }
        return data
    }
}

struct FileManager {
    init() {}
    static var `default`: FileManager { return FileManager() }

    var currentDirectoryPath: String { return _currentDirectory() }
    var homeDirectoryForCurrentUser: URL { return URL(fileURLWithPath: NSHomeDirectory(), isDirectory: true) }
    var temporaryDirectory: URL { return URL(fileURLWithPath: NSTemporaryDirectory()) }

    func fileExists(atPath path: String) -> Bool { return _fileExists(path) }
    func contents(atPath path: String) -> Data? { return (try? String(contentsOfFile: path))?.data(using: .utf8) }
    func removeItem(atPath path: String) throws { try _FileError.check(_removeFile(path), "remove", path) }
    func removeItem(at url: URL) throws { try removeItem(atPath: url.path) }
}

struct ProcessInfo {
    static var processInfo: ProcessInfo { return ProcessInfo() }

    var arguments: [String] { return CommandLine.arguments }
    var systemUptime: Double { return Double(_nanoseconds(isMonotonic: true)) / 1e9 }

    var environment: [String: String] {
        var values: [String: String] = [:]
        var index: Int = 0
        while true {
            let entry: String = _environmentEntry(index)
            if entry.isEmpty { return values }
            let sign: Int = _find(entry, 0, entry._end, "=").0
            if sign >= 0 { values[_copy(entry, 0, sign)] = _copy(entry, sign + 1, entry._end) }
            index += 1
        }
    }
}
