// Requirements that several protocols state, and witnesses that differ from them.
protocol A { func f() -> Int }; protocol B { func f() -> Int }; struct S: A, B { func f() -> Int { 1 } }
func g(_ x: A & B) -> Int { x.f() }; func h<T: A & B>(_ x: T) -> Int { x.f() }; print(g(S()), h(S()))
protocol C: A { func f() -> Int; var v: Int { get } }; protocol D: C { var v: Int { get set } }; struct T: D { var v = 1; func f() -> Int { 2 } }
var d: D = T(); d.v += 1; let c: C = d; let a: A = c; print(d.f(), c.v, a, (a as? D)?.v as Any, [d] as [A])
protocol E { associatedtype X }; protocol F: E where X: Numeric { var x: X { get } }; protocol G: F { associatedtype X = Int }; struct U: G { var x = 2 }
func dbl<T: F>(_ t: T) -> T.X { t.x * 2 }; print(dbl(U()))
protocol Vis { func visit(_ a: S); func visit(_ b: T); func visit<Z>(any: Z) }; struct V: Vis { func visit(_ a: S) { print("S") }; func visit<Q: C>(_ b: Q) { print("Q") }; func visit(any: some Any) { print(any) } }
let v: Vis = V(); v.visit(S()); v.visit(T()); v.visit(any: 1)
protocol Opt { func a(x: Int); init?(n: Int); func t() throws; mutating func m(); var w: Int { get }; static func s() -> Self?; func cb(_ f: @escaping () -> Void); func va(_ x: Int...); func io(_ x: inout Int); func re(_ f: () throws -> Void) rethrows; var iu: Int! { get } }
extension Opt { func a(x: Int = 3) { print("ext", x) }; func va(_ x: Int...) { print(x) } }
final class W: Opt { init(n: Int) {}; func t() {}; func m() {}; lazy var w = 4; class func s() -> W? { nil }; func cb(_ f: () -> Void) { f() }; func io(_ x: inout Int) { x = 1 }; func re(_ f: () throws -> Void) { print("re") }; var iu: Int! = 1 }
var o: Opt = W(n: 1); o.a(); try o.t(); o.m(); o.cb { print(o.w) }; o.va(1, 2); o.re {}; print(type(of: o).init(n: 1) != nil, o.iu + 1)
