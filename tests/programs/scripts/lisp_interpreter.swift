// A small Lisp with closures and tail-free recursion.
import Foundation

enum Value: CustomStringConvertible {
    case number(Double), symbol(String), list([Value]), function(([Value]) throws -> Value)
    var description: String {
        switch self {
        case .number(let n): return n == floor(n) ? String(Int(n)) : String(format: "%.4f", n)
        case .symbol(let s): return s
        case .list(let l): return "(\(l.map(String.init(describing:)).joined(separator: " ")))"
        case .function: return "<fn>"
        }
    }
    var items: [Value] { if case .list(let l) = self { return l }; return [] }
    func number() throws -> Double {
        guard case .number(let n) = self else { throw LispError(message: "not a number: \(self)") }
        return n
    }
}
struct LispError: Error { let message: String }

final class Env {
    var table: [String: Value]
    let outer: Env?
    init(_ table: [String: Value], outer: Env? = nil) { self.table = table; self.outer = outer }
    subscript(name: String) -> Value? { table[name] ?? outer?[name] }
}

func parse(_ tokens: inout ArraySlice<String>) throws -> Value {
    guard let token = tokens.popFirst() else { throw LispError(message: "unexpected end") }
    if token != "(" { return Double(token).map(Value.number) ?? .symbol(token) }
    var list = [Value]()
    while tokens.first != ")" { list.append(try parse(&tokens)) }
    tokens.removeFirst()
    return .list(list)
}

func eval(_ v: Value, _ env: Env) throws -> Value {
    if case .symbol(let s) = v {
        guard let found = env[s] else { throw LispError(message: "unbound \(s)") }
        return found
    }
    guard case .list(let l) = v, let head = l.first else { return v }
    switch head {
    case .symbol("quote"): return l[1]
    case .symbol("if"): return try eval(l[eval(l[1], env).number() != 0 ? 2 : 3], env)
    case .symbol("define"):
        env.table["\(l[1])"] = try eval(l[2], env)
        return l[1]
    case .symbol("lambda"):
        let names = l[1].items.map(\.description)
        return .function { try eval(l[2], Env(Dictionary(zip(names, $0), uniquingKeysWith: { $1 }), outer: env)) }
    default:
        guard case .function(let f) = try eval(head, env) else { throw LispError(message: "cannot call \(head)") }
        return try f(l.dropFirst().map { try eval($0, env) })
    }
}

let arithmetic: [String: (Double, Double) -> Double] = [
    "+": (+), "-": (-), "*": (*), "/": (/), "expt": pow, "max": max, "<": { $0 < $1 ? 1 : 0 },
]
let global = Env(arithmetic.mapValues { op in
    .function { args in .number(try args[1...].reduce(args[0].number()) { op($0, try $1.number()) }) }
})
global.table.merge([
    "car": .function { $0[0].items[0] },
    "cdr": .function { .list(Array($0[0].items.dropFirst())) },
    "cons": .function { .list([$0[0]] + $0[1].items) },
    "length": .function { .number(Double($0[0].items.count)) },
]) { _, new in new }

while let line = readLine() {
    var tokens = line.replacingOccurrences(of: "(", with: " ( ").replacingOccurrences(of: ")", with: " ) ")
        .split(separator: " ").map(String.init)[...]
    switch Result(catching: { try eval(parse(&tokens), global) }) {
    case .success(let value): print(value)
    case .failure(let error): print("error:", (error as? LispError)?.message ?? "?")
    }
}
global.table.removeAll()
