// Checks rows that share a switch, rows that interrupt one, shared bodies and fallthrough.
enum Token { case number(Int), name(String, quoted: Bool), pair(Int, Int), wrapped(value: Int), end }
func classify(_ token: Token, _ depth: Int) -> String {
    switch (token, depth) {
    case (.number(0), _): return "zero"
    case (.name(let text, quoted: true), 0): return "quoted \(text)"
    case (.number(let n), let d) where n == d: return "same \(n)"
    case (_, 7): return "seven"
    case (.number(1...9), _): return "digit"
    case (.pair(let a, 0), _), (.pair(0, let a), _), (.number(let a), 1), (.wrapped(value: let a), _):
        return "single \(a)"
    case (.pair(var a, let b), _):
        a += b
        return "sum \(a)"
    case let whole: return "other \(whole.1)"
    }
}
let tokens: [Token] = [.number(0), .number(1), .number(42), .name("a", quoted: true), .name("b", quoted: false),
                       .pair(3, 0), .pair(0, 4), .pair(2, 5), .wrapped(value: 6), .end]
for depth in [0, 1, 7] { print(tokens.map { classify($0, depth) }) }
func falling(_ n: Int) -> [Int] {
    var seen: [Int] = []
    switch n {
    case -1, 1: seen.append(1); fallthrough
    case 2: seen.append(2); if n < 0 { break }; fallthrough
    case 3: seen.append(3)
    case let x where x > 9: seen.append(x); fallthrough
    default: seen.append(0)
    }
    return seen
}
print([-1, 1, 2, 3, 4, 10].map(falling))
func truths(_ a: Bool, _ b: Bool?) -> Int {
    switch (a, b) {
    case (true, true?): return 1
    case (false, nil): return 2
    case (_, false?): return 3
    case (true, nil), (false, true?): return 4
    }
}
print(truths(true, true), truths(false, nil), truths(true, false), truths(true, nil), truths(false, true))
struct Even {}
func ~= (_: Even, value: Int) -> Bool { print("testing", value); return value % 2 == 0 }
for n in 1...4 {
    switch n {
    case 1: print("one")
    case Even(): print("even")
    case 3: print("three")
    default: print("unseen")
    }
}
for case let .pair(a, b) in tokens where a > 0 { print(a, b) }
for case let n? in [1, nil, 3] { print(n) }
for value in [1, "two", 3.0, (4, 5)] as [Any] {
    switch value {
    case let n as Int: print("int", n)
    case is String: print("string")
    case let (a, b) as (Int, Int): print("pair", a, b)
    default: print("something")
    }
}
let word = switch tokens[2] { case .number(let n) where n > 40: "big"; default: if tokens.isEmpty { "a" } else { "b" } }
print(word)
