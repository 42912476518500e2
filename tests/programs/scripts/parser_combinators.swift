// Arithmetic over tokens, parsed by combining closures.
enum Token: Equatable { case number(Int), plus, minus, star, slash, open, close }

struct Parser<A> {
    let run: ([Token], Int) -> (A, Int)?

    func map<B>(_ f: @escaping (A) -> B) -> Parser<B> {
        Parser<B> { tokens, i in self.run(tokens, i).map { (f($0.0), $0.1) } }
    }

    func flatMap<B>(_ f: @escaping (A) -> Parser<B>) -> Parser<B> {
        return Parser<B> { tokens, i in
            guard let (a, next) = self.run(tokens, i) else { return nil }
            return f(a).run(tokens, next)
        }
    }

    func or(_ other: @escaping @autoclosure () -> Parser) -> Parser {
        Parser { run($0, $1) ?? other().run($0, $1) }
    }

    static func pure(_ value: A) -> Parser { Parser { (value, $1) } }

    func chain(_ op: Parser<(A, A) -> A>) -> Parser {
        func rest(_ left: A) -> Parser {
            op.flatMap { f in self.flatMap { right in rest(f(left, right)) } }.or(.pure(left))
        }
        return flatMap(rest)
    }
}

func token<A>(_ pick: @escaping (Token) -> A?) -> Parser<A> {
    Parser { tokens, i in
        guard i < tokens.count, let a = pick(tokens[i]) else { return nil }
        return (a, i + 1)
    }
}

func exactly(_ t: Token) -> Parser<Void> { token { $0 == t ? () : nil } }
func op(_ t: Token, _ f: @escaping (Int, Int) -> Int) -> Parser<(Int, Int) -> Int> { exactly(t).map { f } }

let number: Parser<Int> = token { if case .number(let n) = $0 { return n } else { return nil } }

func factor() -> Parser<Int> {
    number
        .or(exactly(.minus).flatMap { factor() }.map(-))
        .or(exactly(.open).flatMap { expression() }.flatMap { v in exactly(.close).map { v } })
}
func term() -> Parser<Int> { factor().chain(op(.star, *).or(op(.slash, /))) }
func expression() -> Parser<Int> { term().chain(op(.plus, +).or(op(.minus, -))) }

let inputs: [[Token]] = [
    [.number(2), .plus, .number(3), .star, .number(4)],
    [.open, .number(2), .plus, .number(3), .close, .star, .minus, .number(4)],
    [.number(100), .slash, .number(5), .slash, .number(2), .minus, .number(1)],
    [.number(1), .plus],
    [.close],
]
for tokens in inputs {
    switch expression().run(tokens, 0) {
    case (let value, tokens.count)?: print("= \(value)")
    case .some((_, let stop)): print("stuck at \(tokens[stop])")
    case .none: print("no parse")
    }
}
