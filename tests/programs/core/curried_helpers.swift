typealias Transform<T> = (T) -> T
func compose<A, B, C>(_ f: @escaping (A) -> B, _ g: @escaping (B) -> C) -> (A) -> C { { g(f($0)) } }
func curry<A, B, C>(_ f: @escaping (A, B) -> C) -> (A) -> (B) -> C { { a in { b in f(a, b) } } }
func flip<A, B, C>(_ f: @escaping (A) -> (B) -> C) -> (B) -> (A) -> C { { b in { f($0)(b) } } }
func times<T>(_ n: Int, _ f: @escaping Transform<T>) -> Transform<T> { n == 0 ? { $0 } : compose(f, times(n - 1, f)) }
func fix<A, B>(_ f: @escaping (@escaping (A) -> B) -> (A) -> B) -> (A) -> B { { f(fix(f))($0) } }
func once<T>(_ make: @autoclosure @escaping () -> T) -> () -> T {
    var saved: T?
    return { if saved == nil { saved = make() }; return saved! }
}
struct Greeter { var name: String; func greet(_ other: String, loudly: Bool) -> String { "\(name) greets \(other)" + (loudly ? "!" : ".") } }
let minus: (Int) -> (Int) -> Int = curry(-)
print(minus(10)(3), flip(minus)(10)(3), times(10, curry(*)(2))(1), times(3) { $0 + "ab" }(""))
print(fix { again in { (n: Int) -> Int in n < 2 ? 1 : n * again(n - 1) } }(10))
let unbound = Greeter.greet, bound = Greeter(name: "Al").greet(_:loudly:)
print(unbound(Greeter(name: "Bo"))("Cy", true), bound("Di", false))
func noisy() -> Int { print("computing"); return 7 }
let cached = once(noisy())
print("before"); print(cached() + cached())
var counters: [() -> Int] = []
for start in [10, 20] { var n = start; counters.append { n += 1; return n }; counters.append { [n] in n } }
print(counters.map { $0() }, counters.map { $0() })
