enum Token { case number(Double), op(Character), open, close }
indirect enum Tree { case leaf(Double), negate(Tree), node(Tree, Character, Tree) }
struct Failure: Error { let at: Int; let why: String }
struct Reader {
    let tokens: [Token]
    var position = 0
    var current: Token? { position < tokens.count ? tokens[position] : nil }
    mutating func atom() throws -> Tree {
        defer { position += 1 }
        switch current {
        case .number(let n)?: return .leaf(n)
        case .some(.op("-")): position += 1; defer { position -= 1 }; return .negate(try atom())
        case .open:
            position += 1
            let inner = try expression()
            guard case .close = current else { throw Failure(at: position, why: "unclosed") }
            return inner
        case nil: throw Failure(at: position, why: "ended")
        default: throw Failure(at: position, why: "unexpected \(current!)")
        }
    }
    mutating func expression(_ floor: Int = 0) throws -> Tree {
        var left = try atom()
        while case let .op(c)? = current, case let power = (c == "+" || c == "-" ? 1 : 2), power > floor {
            position += 1
            left = try .node(left, c, expression(power))
        }
        return left
    }
}
func value(of tree: Tree) -> Double {
    switch tree {
    case .leaf(let n): n
    case .negate(let t): -value(of: t)
    case let .node(l, "+", r): value(of: l) + value(of: r)
    case let .node(l, "-", r): value(of: l) - value(of: r)
    case let .node(l, c, r): (c == "*" ? (*) : (/))(value(of: l), value(of: r))
    }
}
for text in ["1+2*3", "-(4-6)/8", "(1+2", "3**2", "9/", "1/0"] {
    var reader = Reader(tokens: text.map { c in
        if let d = c.wholeNumberValue { .number(Double(d)) } else if c == "(" { .open } else if c == ")" { .close } else { .op(c) }
    })
    do { print(text, "=", value(of: try reader.expression())) } catch { print(text, error) }
}
