struct Style: OptionSet, Hashable, CustomStringConvertible {
    let rawValue: UInt8
    static let bold = Style(rawValue: 1 << 0), italic = Style(rawValue: 1 << 1)
    static let underline = Self(rawValue: 1 << 2)
    static let all: Style = [.bold, .italic, .underline]
    var description: String { [(Style.bold, "b"), (.italic, "i"), (.underline, "u")].filter { contains($0.0) }.map(\.1).joined() }
}
struct Tagged<Tag, Raw> { var raw: Raw }
extension Tagged: Equatable where Raw: Equatable {}
extension Tagged: Hashable where Raw: Hashable {}
extension Tagged: ExpressibleByIntegerLiteral where Raw: ExpressibleByIntegerLiteral {
    init(integerLiteral value: Raw.IntegerLiteralType) { raw = Raw(integerLiteral: value) }
}
struct Span: Identifiable, Hashable { typealias ID = Tagged<Span, Int>; let id: ID; var style: Style = [] }
final class Document: Identifiable, Hashable {
    var spans: [Span.ID: Span] = [:]
    static func == (a: Document, b: Document) -> Bool { a === b }
    func hash(into hasher: inout Hasher) { hasher.combine(id) }
}
let document = Document()
document.spans[1] = Span(id: 1, style: .bold)
document.spans[1]?.style.formUnion([.italic, .underline])
document.spans[2, default: Span(id: 2)].style.insert(.italic)
document.spans[1]!.style.remove(.bold)
print(document.spans.values.sorted { $0.id.raw < $1.id.raw }, Style.all.subtracting(.italic), Set([document, document, Document()]).count)
switch document.spans[1]!.style { case .bold: print("bold"); case [.italic, .underline]: print("both"); default: print("other") }
