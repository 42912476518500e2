indirect enum Query: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral, ExpressibleByBooleanLiteral, ExpressibleByNilLiteral,
    ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral, ExpressibleByStringInterpolation, Hashable {
    case null, flag(Bool), number(Double), text(String), list([Query]), fields([String], [Query])
    init(integerLiteral value: Int) { self = .number(Double(value)) }
    init(floatLiteral value: Double) { self = .number(value) }
    init(booleanLiteral value: Bool) { self = .flag(value) }
    init(nilLiteral: ()) { self = .null }
    init(stringLiteral value: String) { self = .text(value) }
    init(arrayLiteral elements: Query...) { self = .list(elements) }
    init(dictionaryLiteral elements: (String, Query)...) { self = .fields(elements.map { $0.0 }, elements.map(\.1)) }
}
struct Statement: ExpressibleByStringInterpolation {
    struct StringInterpolation: StringInterpolationProtocol {
        var text = "", bound: [Query] = []
        init(literalCapacity: Int, interpolationCount: Int) {}
        mutating func appendLiteral(_ literal: String) { text += literal }
        mutating func appendInterpolation(_ value: Query) { text += "?"; bound.append(value) }
        mutating func appendInterpolation(name: String, quoted: Bool = true) { text += quoted ? "`\(name)`" : name }
    }
    var text: String, bound: [Query] = []
    init(stringLiteral value: String) { text = value }
    init(stringInterpolation parts: StringInterpolation) { text = parts.text; bound = parts.bound }
}
extension String.StringInterpolation { mutating func appendInterpolation(_ n: Int, radix: Int) { appendLiteral(String(n, radix: radix)) } }
let query: Query = ["id": 1, "tags": ["a\(1)", nil, true, -2.5]]
let statement: Statement = "select \(name: "x") where a = \(3) and b in \([1, "two"])"
print(query, query == ["id": 1.0, "tags": ["a1", nil, true, -2.5]])
print(statement, "plain" as Statement, "\(255, radix: 16)")
