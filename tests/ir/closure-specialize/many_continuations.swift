// Five calls that each wrap a continuation give few clones, not one for each mix of them.
// CHECK-NOT: evaluate.specialized.{{[0-9][0-9]}}
// CHECK: func @main
// CHECK-NOT: evaluate.specialized.{{[0-9][0-9]}}
indirect enum Term {
    case number(Int), input
    case add(Term, Term), divide(Term, Term)
    case attempt(Term, Term)
}
func evaluate(_ term: Term, _ input: Int, failure: @escaping () -> Int, success: @escaping (Int) -> Int) -> Int {
    switch term {
    case .number(let n): return success(n)
    case .input: return success(input)
    case let .add(a, b):
        return evaluate(a, input, failure: failure) { x in evaluate(b, input, failure: failure) { y in success((x + y) % 1009) } }
    case let .divide(a, b):
        return evaluate(a, input, failure: failure) { x in
            evaluate(b, input, failure: failure) { y in y % 17 == 0 ? failure() : success(x / (y % 17)) }
        }
    case let .attempt(body, handler):
        return evaluate(body, input, failure: { evaluate(handler, input, failure: failure, success: success) }, success: success)
    }
}
print(evaluate(.attempt(.divide(.input, .number(17)), .add(.input, .input)), 4, failure: { -1 }, success: { $0 }))
