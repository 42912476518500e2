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
extension String.StringInterpolation { mutating func appendInterpolation(_ n: Int, radix: Int) { appendLiteral(String(n, radix: radix)) } }
let query: Query = ["id": 1, "tags": ["a\(1)", nil, true, -2.5]]
print(query, query == ["id": 1.0, "tags": ["a1", nil, true, -2.5]])
print("\(255, radix: 16)")
