// Arithmetic, pairs and recursion from closures alone.
typealias Church<T> = (@escaping (T) -> T) -> (T) -> T

func zero<T>() -> Church<T> { return { _ in { x in x } } }
func succ<T>(_ n: @escaping Church<T>) -> Church<T> { return { f in { x in f(n(f)(x)) } } }
func plus<T>(_ m: @escaping Church<T>, _ n: @escaping Church<T>) -> Church<T> {
    return { f in { m(f)(n(f)($0)) } }
}
func times<T>(_ m: @escaping Church<T>, _ n: @escaping Church<T>) -> Church<T> {
    return { m(n($0)) }
}
func church<T>(_ n: Int) -> Church<T> { n == 0 ? zero() : succ(church(n - 1)) }
func unchurch(_ n: Church<Int>) -> Int { n { $0 + 1 }(0) }

print(unchurch(plus(church(3), church(4))), unchurch(times(church(6), church(7))))
let stars: Church<String> = times(church(2), succ(church(2)))
print(stars({ $0 + "*" })(">"))

func compose<A, B, C>(_ f: @escaping (A) -> B, _ g: @escaping (B) -> C) -> (A) -> C { { g(f($0)) } }
func curry<A, B, C>(_ f: @escaping (A, B) -> C) -> (A) -> (B) -> C { { a in { b in f(a, b) } } }
func flip<A, B, C>(_ f: @escaping (A) -> (B) -> C) -> (B) -> (A) -> C { { b in { a in f(a)(b) } } }

let minus: (Int) -> (Int) -> Int = curry(-)
print(minus(10)(3), flip(minus)(10)(3), [1, 2, 3].map(curry(*)(5)))
let describe = compose(minus(100)) { "<\($0)>" }
print(describe(58))

func fix<A, B>(_ f: @escaping (@escaping (A) -> B) -> (A) -> B) -> (A) -> B {
    return { x in f(fix(f))(x) }
}
let factorial: (Int) -> Int = fix { recur in { n in n <= 1 ? 1 : n * recur(n - 1) } }
let fib = fix { (recur: @escaping (Int) -> Int) in { (n: Int) -> Int in n < 2 ? n : recur(n - 1) + recur(n - 2) } }
print((1...8).map(factorial), (0..<12).map(fib))

func makeAccount(_ balance: Int) -> (deposit: (Int) -> Void, read: () -> Int) {
    var balance = balance
    return ({ balance += $0 }, { balance })
}
let first = makeAccount(5), second = makeAccount(50)
first.deposit(10); second.deposit(-1); first.deposit(1)
print(first.read(), second.read())

func sumTo<R>(_ n: Int, then k: @escaping (Int) -> R) -> R {
    if n == 0 { return k(0) }
    return sumTo(n - 1) { k($0 + n) }
}
print(sumTo(100) { "sum is \($0)" })
var thunks: [() -> Int] = []
for i in 1...3 { var j = i; thunks.append { j *= 2; return j } }
print(thunks.map { $0() + $0() })
