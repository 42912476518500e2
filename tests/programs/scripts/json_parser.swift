// A recursive-descent parser over string indices.
enum ParseError: Error, CustomStringConvertible {
    case unexpected(Character?, offset: Int)
    var description: String {
        switch self { case let .unexpected(c, offset): return "unexpected \(c.map { "'\($0)'" } ?? "end") at \(offset)" }
    }
}

struct Parser {
    let text: String
    var index: String.Index
    init(_ text: String) { self.text = text; index = text.startIndex }

    var peek: Character? { index < text.endIndex ? text[index] : nil }
    var failure: ParseError { .unexpected(peek, offset: text.distance(from: text.startIndex, to: index)) }

    @discardableResult
    mutating func take(while test: (Character) -> Bool) -> Substring {
        let start = index
        while let c = peek, test(c) { text.formIndex(after: &index) }
        return text[start..<index]
    }

    mutating func accept(_ word: String) -> Bool {
        take { $0.isWhitespace }
        guard text[index...].hasPrefix(word) else { return false }
        index = text.index(index, offsetBy: word.count)
        return true
    }

    mutating func string() throws -> String {
        guard accept("\"") else { throw failure }
        var result = ""
        while true {
            result += take { $0 != "\"" && $0 != "\\" }
            if accept("\"") { return result }
            if accept("\\n") { result += "\n"; continue }
            guard accept("\\u"), let code = UInt32(text[index...].prefix(4), radix: 16), let scalar = Unicode.Scalar(code)
            else { throw failure }
            result.unicodeScalars.append(scalar)
            index = text.index(index, offsetBy: 4)
        }
    }

    mutating func list(until end: String, _ item: (inout Parser) throws -> Void) throws {
        if accept(end) { return }
        repeat { try item(&self) } while accept(",")
        if !accept(end) { throw failure }
    }

    mutating func value() throws -> Any? {
        if accept("null") { return nil }
        if accept("true") { return true }
        if accept("[") {
            var items: [Any?] = []
            try list(until: "]") { items.append(try $0.value()) }
            return items
        }
        if accept("{") {
            var object: [String: Any] = [:]
            try list(until: "}") { p in
                let key = try p.string()
                guard p.accept(":") else { throw p.failure }
                object[key] = try p.value()
            }
            return object
        }
        switch peek {
        case "\"": return try string()
        case .some("0"..."9"), "-":
            let digits = take { $0.isNumber || "+-.eE".contains($0) }
            if let n = Int(digits) { return n }
            return Double(digits)
        default: throw failure
        }
    }
}

func render(_ value: Any?, indent: String = "") -> String {
    if let object = value as? [String: Any] {
        let inner = object.keys.sorted().map { "\(indent)  \($0): \(render(object[$0], indent: indent + "  "))" }
        return "{\n" + inner.joined(separator: "\n") + "\n\(indent)}"
    }
    if let array = value as? [Any?] { return "[\(array.map { render($0, indent: indent) }.joined(separator: ", "))]" }
    return value.map { String(reflecting: $0) } ?? "null"
}

for source in [#"{"a": [1, 2.5e1, null, true], "b": {"c": "caf\u00e9\n"}}"#, "[1, 2", #"{"a" 1}"#] {
    var parser = Parser(source)
    do { print(render(try parser.value())) } catch { print(error) }
}
