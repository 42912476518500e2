// Turns a little Markdown into HTML, and diffs two texts.
import Foundation

func escape(_ s: String) -> String {
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")].reduce(s) { $0.replacingOccurrences(of: $1.0, with: $1.1) }
}

func inline(_ text: String) -> String {
    var s = escape(text)
    for (marker, tag) in [("**", "b"), ("*", "i"), ("`", "code")] {
        while let open = s.range(of: marker), let close = s.range(of: marker, range: open.upperBound..<s.endIndex) {
            s.replaceSubrange(open.lowerBound..<close.upperBound, with: "<\(tag)>\(s[open.upperBound..<close.lowerBound])</\(tag)>")
        }
    }
    return s
}

struct Output: TextOutputStream {
    var text = ""
    mutating func write(_ string: String) { text.append(string) }
}

func render(_ markdown: String) -> String {
    var out = Output()
    let lines = markdown.split(separator: "\n", omittingEmptySubsequences: false)
    for block in lines.split(whereSeparator: { $0.allSatisfy(\.isWhitespace) }) {
        let first = block.first!
        if first.starts(with: "#") {
            let level = first.prefix(while: { $0 == "#" }).count
            let title = first.dropFirst(level).trimmingCharacters(in: .whitespacesAndNewlines)
            let slug = title.lowercased().components(separatedBy: CharacterSet.alphanumerics.inverted).filter { $0 != "" }
            print("<h\(level) id=\"\(slug.joined(separator: "-"))\">\(inline(title))</h\(level)>", to: &out)
        } else if block.allSatisfy({ $0.hasPrefix("- ") }) {
            print("<ul>", block.map { "<li>\(inline(String($0.dropFirst(2))))</li>" }.joined(), "</ul>", separator: "", to: &out)
        } else {
            print("<p>" + inline(block.joined(separator: " ")) + "</p>", to: &out)
        }
    }
    return out.text
}

func diff(_ a: ArraySlice<String>, _ b: ArraySlice<String>) -> [String] {
    guard let x = a.first, let y = b.first else { return a.map { "- " + $0 } + b.map { "+ " + $0 } }
    if x == y { return diff(a.dropFirst(), b.dropFirst()) }
    let removed = ["- " + x] + diff(a.dropFirst(), b), added = ["+ " + y] + diff(a, b.dropFirst())
    return removed.count <= added.count ? removed : added
}

let source = """
# Fish & Chips!

Fry **two** fillets
until *golden* (`t < 5`).

- salt
- *malt* vinegar

## Notes
"""
let html = render(source)
print(html, terminator: "")
let changed = render(source.replacingOccurrences(of: "salt", with: "pepper") + "\n\nEnjoy.")
diff(html.components(separatedBy: "\n")[...], changed.components(separatedBy: "\n")[...]).forEach { print($0) }
FileHandle.standardError.write("done\n".data(using: .utf8)!)
