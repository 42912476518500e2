// Recursions that pass through closures, which specialization must not unroll without end.
func fix<A, B>(_ step: @escaping (@escaping (A) -> B) -> (A) -> B) -> (A) -> B {
    return { argument in step(fix(step))(argument) }
}
let fibonacci: (Int) -> Int = fix { again in { n in n < 2 ? n : again(n - 1) + again(n - 2) } }
print(fibonacci(20))

func open<A, B>(_ body: @escaping ((A) -> B, A) -> B) -> (A) -> B {
    func again(_ argument: A) -> B { return body(again, argument) }
    return again
}
let steps: (Int) -> Int = open { again, n in n == 1 ? 0 : 1 + (n % 2 == 0 ? again(n / 2) : again(3 * n + 1)) }
print(steps(27))

struct SelfApplied { let call: (SelfApplied) -> (Int) -> Int }
let factorial = SelfApplied { this in { n in n == 0 ? 1 : n * this.call(this)(n - 1) } }
print(factorial.call(factorial)(10))
