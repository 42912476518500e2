// An environment-passing interpreter for the lambda calculus, running Church arithmetic.

indirect enum Term {
    case variable(Int)
    case function(Term)
    case call(Term, Term)
    case number(Int)
    case successor(Term)
}

final class Scope {
    let value: Value
    let outer: Scope?

    init(_ value: Value, in outer: Scope?) {
        self.value = value
        self.outer = outer
    }
}

enum Value {
    case number(Int)
    case function(Term, Scope?)
}

func evaluate(_ term: Term, in scope: Scope?) -> Value {
    switch term {
    case .variable(let depth):
        var found = scope!
        for _ in 0..<depth { found = found.outer! }
        return found.value
    case .function(let body):
        return .function(body, scope)
    case let .call(callee, argument):
        guard case let .function(body, captured) = evaluate(callee, in: scope) else { fatalError("not a function") }
        return evaluate(body, in: Scope(evaluate(argument, in: scope), in: captured))
    case .number(let n):
        return .number(n)
    case .successor(let inner):
        guard case .number(let n) = evaluate(inner, in: scope) else { fatalError("not a number") }
        return .number(n + 1)
    }
}

func church(_ n: Int) -> Term {
    .function(.function((0..<n).reduce(Term.variable(0)) { body, _ in .call(.variable(1), body) }))
}

func run(_ rounds: Int) {
    let times = Term.function(.function(.function(.call(.variable(2), .call(.variable(1), .variable(0))))))
    var total = 0
    for round in 0..<rounds {
        let power = Term.call(church(4 + round % 3), church(3))
        let product = Term.call(.call(times, power), church(5 + round % 7))
        let counted = Term.call(.call(product, .function(.successor(.variable(0)))), .number(0))
        if case .number(let n) = evaluate(counted, in: nil) { total += n }
    }
    print("total \(total)")
}

run(CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1000)
