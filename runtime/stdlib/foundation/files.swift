// files.swift: files, the standard streams, and the process's surroundings.

@_runtime("apus_file_read") func _readFile(_ path: String, _ contents: inout String) -> Int
@_runtime("apus_file_remove") func _removeFile(_ path: String) -> Int
@_runtime("apus_file_exists") func _fileExists(_ path: String) -> Bool
@_runtime("apus_error_text") func _errorText(_ number: Int) -> String
@_runtime("lseek") func _seek(_ file: Int32, _ offset: Int, _ origin: Int32) -> Int

struct _FileError: LocalizedError, CustomStringConvertible {
    let description: String
    var errorDescription: String? { return description }

    static func check(_ number: Int, _ action: String, _ path: String) throws {
        if number != 0 { throw _FileError(action, path, because: _errorText(number)) }
    }

    init(_ action: String, _ path: String, because cause: String) { description = "Cannot \(action) '\(path)': \(cause)" }
}

extension String {
    init(contentsOfFile path: String) throws {
        var contents: String = ""
        try _FileError.check(_readFile(path, &contents), "read", path)
        self = contents._withoutByteOrderMark
    }

    init(contentsOfFile path: String, encoding: Encoding) throws {
        self = try encoding == Encoding.utf8 ? String(contentsOfFile: path) : String._read(path, encoding)
    }

    @_cold static func _read(_ path: String, _ encoding: Encoding) throws -> String {
        if let text = String(data: try FileHandle(_path: path, .read)._read(Int.max), encoding: encoding) { return text }
        throw _FileError("read", path, because: "It is not in that encoding")
    }

    init(contentsOf url: URL) throws { try self.init(contentsOfFile: url.path) }
    init(contentsOf url: URL, encoding: Encoding) throws { try self.init(contentsOfFile: url.path, encoding: encoding) }
}

extension StringProtocol {
    func write(toFile path: String, atomically: Bool, encoding: String.Encoding) throws {
        guard let bytes = data(using: encoding) else { throw _FileError("write", path, because: "The text does not fit the encoding") }
        try FileHandle(_path: path, .replace).write(contentsOf: bytes)
    }

    func write(to url: URL, atomically: Bool, encoding: String.Encoding) throws {
        try write(toFile: url.path, atomically: atomically, encoding: encoding)
    }
}

extension Data {
    struct WritingOptions: OptionSet {
        let rawValue: UInt

        static var atomic: WritingOptions { return WritingOptions(rawValue: 1) }
    }

    init(contentsOf url: URL) throws { self = try FileHandle(_path: url.path, .read)._read(Int.max) }
    func write(to url: URL, options: WritingOptions = []) throws { try FileHandle(_path: url.path, .replace).write(contentsOf: self) }
}

final class FileHandle {
    private(set) var fileDescriptor: Int32
    let _path: String

    init(_standard descriptor: Int32, _ name: String) {
        fileDescriptor = descriptor
        _path = name
    }

    init(_path path: String, _ access: _FileAccess) throws {
        fileDescriptor = _openFile(path, access.rawValue)
        _path = path
        try _FileError.check(Swift.max(-fileDescriptor._word, 0), access == .read ? "read" : "write", path)
    }

    convenience init(forReadingFrom url: URL) throws { try self.init(_path: url.path, .read) }
    convenience init(forWritingTo url: URL) throws { try self.init(_path: url.path, .update) }

    convenience init?(forReadingAtPath path: String) {
        do { try self.init(_path: path, .read) } catch { return nil }
    }

    convenience init?(forWritingAtPath path: String) {
        do { try self.init(_path: path, .update) } catch { return nil }
    }

    deinit { closeFile() }

    static var standardInput: FileHandle { return FileHandle(_standard: 0, "standard input") }
    static var standardOutput: FileHandle { return FileHandle(_standard: 1, "standard output") }
    static var standardError: FileHandle { return FileHandle(_standard: 2, "standard error") }

    func write(_ data: Data) { try! write(contentsOf: data) }

    func write<Bytes: Collection>(contentsOf bytes: Bytes) throws where Bytes.Element == UInt8 {
        try _FileError.check(_writeBytes(fileDescriptor, bytes._toArray()._buffer), "write", _path)
    }

    func _read(_ limit: Int) throws -> Data {
        var bytes: _Buffer<UInt8> = _Buffer<UInt8>()
        while bytes.count < limit {
            let (end, room): (Int, Int) = (bytes.count, Swift.min(limit - bytes.count, 65536))
            bytes.reserve(end + room)
            let count: Int = _readBytes(fileDescriptor, &bytes[place: end], room)
            try _FileError.check(Swift.max(-count, 0), "read", _path)
            if count == 0 { break }
            bytes.setCount(end + count)
        }
        return Data(Array<UInt8>(_buffer: bytes))
    }

    func read(upToCount count: Int) throws -> Data? {
        let data: Data = try _read(count)
        return data.isEmpty ? nil : data
    }

    func readToEnd() throws -> Data? { return try read(upToCount: Int.max) }
    func readData(ofLength count: Int) -> Data { return try! _read(count) }
    func readDataToEndOfFile() -> Data { return readData(ofLength: Int.max) }
    var availableData: Data { return readDataToEndOfFile() }

    @discardableResult func seekToEndOfFile() -> UInt64 { return UInt64(_seek(fileDescriptor, 0, 2)) }
    @discardableResult func seekToEnd() throws -> UInt64 { return seekToEndOfFile() }
    func seek(toFileOffset offset: UInt64) { _ = _seek(fileDescriptor, Int(offset), 0) }
    var offsetInFile: UInt64 { return UInt64(_seek(fileDescriptor, 0, 1)) }
    func close() throws { closeFile() }

    func closeFile() {
        if fileDescriptor <= 2 { return }
        _closeFile(fileDescriptor)
        fileDescriptor = -1
    }
}

struct ObjCBool: ExpressibleByBooleanLiteral {
    let boolValue: Bool

    init(_ value: Bool) { boolValue = value }
    init(booleanLiteral value: Bool) { boolValue = value }
}

struct FileManager {
    init() {}
    static var `default`: FileManager { return FileManager() }

    var currentDirectoryPath: String { return _currentDirectory() }
    var homeDirectoryForCurrentUser: URL { return URL(fileURLWithPath: NSHomeDirectory(), isDirectory: true) }
    var temporaryDirectory: URL { return URL(fileURLWithPath: NSTemporaryDirectory()) }

    func fileExists(atPath path: String) -> Bool { return _fileExists(path) }

    func fileExists(atPath path: String, isDirectory: inout ObjCBool) -> Bool {
        isDirectory = ObjCBool(_fileExists(path + "/"))
        return _fileExists(path)
    }

    func isReadableFile(atPath path: String) -> Bool { return !FileHandle(forReadingAtPath: path)._isNil }
    func contents(atPath path: String) -> Data? { return try? FileHandle(_path: path, .read)._read(Int.max) }
    func removeItem(atPath path: String) throws { try _FileError.check(_removeFile(path), "remove", path) }
    func removeItem(at url: URL) throws { try removeItem(atPath: url.path) }

    @discardableResult func createFile(atPath path: String, contents: Data?, attributes: _Nil = nil) -> Bool {
        return !(try? FileHandle(_path: path, .replace).write(contentsOf: contents ?? Data()))._isNil
    }
}

struct ProcessInfo {
    static var processInfo: ProcessInfo { return ProcessInfo() }

    var arguments: [String] { return CommandLine.arguments }
    var environment: [String: String] { return _environment() }
    var processName: String { return CommandLine.arguments[0]._lastPathComponent }
    var processIdentifier: Int32 { return getpid() }
    var systemUptime: Double { return Double(_nanoseconds(isMonotonic: true)) / 1e9 }
}
