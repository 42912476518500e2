// A command-line tool that appends to a file through a handle, and reads it back.
import Foundation

extension FileHandle: TextOutputStream {
    public func write(_ string: String) { write(Data(string.utf8)) }
}
var standardError = FileHandle.standardError
enum Failure: Error, CustomStringConvertible {
    case usage(String), badLine(Int, reason: String)
    var description: String { switch self { case .usage(let s): "usage: \(s)"; case let .badLine(n, why): "line \(n): \(why)" } }
}
struct Options {
    var delimiter: Character = ",", columns: [Int] = [], header = true
    init(_ arguments: ArraySlice<String>) throws {
        var rest = arguments
        while let flag = rest.popFirst() {
            switch flag.lowercased() {
            case "-d", "--delimiter": delimiter = rest.popFirst()?.first ?? ","
            case let f where f.hasPrefix("--columns="): columns = f.drop { $0 != "=" }.dropFirst().split(separator: ",").compactMap { Int($0) }
            case "--no-header": header = false
            default: throw Failure.usage((CommandLine.arguments[0] as NSString).lastPathComponent.isEmpty ? "?" : "csv [-d C]")
            }
        }
    }
}
func fields(of line: some StringProtocol, delimiter: Character) -> [String]? {
    var result = [""], quoted = false, it = line.makeIterator(), previous: Character?
    while let c = it.next() {
        defer { previous = c }
        switch (c, quoted) {
        case ("\"", false) where previous == "\"": result[result.count - 1] += "\""; fallthrough
        case ("\"", _): quoted.toggle()
        case (delimiter, false): result.append("")
        default: result[result.index(before: result.endIndex)].append(c)
        }
    }
    return quoted ? nil : result
}
do {
    let options = try Options(CommandLine.arguments.dropFirst() + ["-D", ";", "--columns=2,0"])
    let url = URL(fileURLWithPath: NSTemporaryDirectory(), isDirectory: true).appendingPathComponent(UUID().uuidString + ".csv")
    FileManager.default.createFile(atPath: url.path, contents: "name;size;note\n".data(using: .utf8), attributes: nil)
    defer { try? FileManager.default.removeItem(at: url) }
    let handle = try FileHandle(forWritingTo: url)
    handle.seekToEndOfFile()
    var stream = handle
    print("tea;1536;\"say \"\"hi\"\"; bye\"", "cake;5242880;sweet", "bad;1;\"open", separator: "\r\n", to: &stream)
    try handle.close()
    var isDirectory: ObjCBool = false
    guard FileManager.default.fileExists(atPath: url.path, isDirectory: &isDirectory), !isDirectory.boolValue else { exit(2) }
    let lines = try String(contentsOf: url).split(omittingEmptySubsequences: true, whereSeparator: \.isNewline)
    for (number, line) in zip(1..., lines).dropFirst(options.header ? 1 : 0) {
        guard let row = fields(of: line, delimiter: options.delimiter) else { throw Failure.badLine(number, reason: "open quote") }
        let size = Double(row[1]) ?? 0, unit = Int(log(size) / log(1024))
        print(options.columns.map { row[$0] }, String(format: "%.1f %@", size / pow(1024, Double(unit)), ["B", "KB", "MB"][unit]))
    }
} catch {
    print("error:", error, to: &standardError)
    print("failed: \(error)")
}
