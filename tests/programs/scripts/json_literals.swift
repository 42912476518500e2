// A JSON value written with literals, and built from Any.
enum JSON: Equatable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([Pair])
    struct Pair: Equatable { var key: String; var value: JSON }
}

extension JSON: ExpressibleByNilLiteral, ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
    ExpressibleByFloatLiteral, ExpressibleByStringLiteral, ExpressibleByArrayLiteral, ExpressibleByDictionaryLiteral {
    init(nilLiteral: ()) { self = .null }
    init(booleanLiteral value: Bool) { self = .bool(value) }
    init(integerLiteral value: Int) { self = .number(Double(value)) }
    init(floatLiteral value: Double) { self = .number(value) }
    init(stringLiteral value: String) { self = .string(value) }
    init(arrayLiteral elements: JSON...) { self = .array(elements) }
    init(dictionaryLiteral elements: (String, JSON)...) { self = .object(elements.map(Pair.init)) }
}

extension JSON: CustomStringConvertible {
    var description: String {
        switch self {
        case .null: return "null"
        case .bool(let b): return b.description
        case .number(let n): return String(n)
        case .string(let s): return "\"\(s)\""
        case .array(let a): return "[" + a.map(\.description).joined(separator: ",") + "]"
        case .object(let o): return "{" + o.map { "\($0.key):\($0.value)" }.joined(separator: ",") + "}"
        }
    }

    init(any value: Any?) {
        switch value {
        case nil: self = nil
        case let b as Bool: self = .bool(b)
        case let i as Int: self = .number(Double(i))
        case let d as Double: self = .number(d)
        case let s as String: self = .string(s)
        case let a as [Any?]: self = .array(a.map(JSON.init(any:)))
        case let (key, inner) as (String, Any): self = .object([Pair(key: key, value: JSON(any: inner))])
        case let other?: self = .string("<\(type(of: other))>")
        }
    }

    subscript(key: String) -> JSON {
        get {
            guard case .object(let pairs) = self else { return nil }
            return pairs.first { $0.key == key }?.value ?? .null
        }
        set {
            guard case .object(var pairs) = self else { return }
            if let i = pairs.firstIndex(where: { $0.key == key }) { pairs[i].value = newValue }
            else { pairs.append(.init(key: key, value: newValue)) }
            self = .object(pairs)
        }
    }
}

var config: JSON = ["name": "apus", "debug": false, "limits": ["depth": 3, "ratio": 0.5], "tags": ["a", nil, 1]]
config["limits"]["depth"] = [1, 2]
config["limits"]["extra"] = true
print(config)
print(config["limits"]["ratio"] == 0.5, config["missing"] == .null, config["name"] != "apus")
let mixed: [Any?] = [1, "two", 3.5, nil, [true, false], ("k", 4), 1..<2]
print(JSON(any: mixed))
