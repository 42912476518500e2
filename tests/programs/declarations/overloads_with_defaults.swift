// Which overload wins when one has defaults or is variadic.
func f(_ a: Int, _ b: Int = 0) -> String { "int" }; func f<T>(_ a: T) -> String { "generic" }
func g(_ a: Int, b: Int = 0) -> String { "int" }; func g(_ a: Any) -> String { "any" }
func h(_ a: Int, b: Int = 0) -> String { "int" }; func h(_ a: Int?) -> String { "optional" }
class A {}; class B: A {}
func k(_ a: B, b: Int = 0) -> String { "B" }; func k(_ a: A) -> String { "A" }
extension Sequence { func m() -> String { "seq" } }; extension Collection { func m(x: Int = 0) -> String { "col" } }
struct S<T> { func n() -> String { "plain" }; func v() -> String { "plain" } }; extension S where T == Int { func n(x: Int = 0) -> String { "constrained" }; func v(_ x: Int...) -> String { "constrained" } }
print(f(1), g(1), h(1), k(B()), [1].m(), S<Int>().n(), S<Int>().v())
struct Matrix { var g = [0.0]; subscript(r: Int, c: Int) -> Double { get { g[0] } set { g[0] = newValue } }; subscript<R: RangeExpression>(r: R) -> [Double] where R.Bound == Int { get { Array(g[r]) } set { g.replaceSubrange(r, with: newValue) } }; subscript(_: UnboundedRange, c: Int) -> Int { c }; subscript(p: (Int, Int)) -> Double { self[p.0, p.1] }; subscript(ix: [Int]) -> Double { get { self[ix[0], 0] } set { self[ix[0], 0] = newValue } }; subscript(v: Int...) -> Double { get { 1 } set { print(v) } }; subscript<T>(kp: KeyPath<[Double], T>) -> T { g[keyPath: kp] }; subscript(s: String, default d: Int = 3) -> Int { d } }
var m = Matrix(); m[0, 0] += 1; m[0...] += [2]; m[[0]] *= 3; m[1, 2, 3] = 0; print(m, m[..., 4], m[(0, 0)], m[..<1], m[\.count], m["a"])
protocol Gr { associatedtype C; subscript(x: Int, y: Int) -> C { get set }; static subscript(n: Int) -> Self { get } }; extension Matrix: Gr { static subscript(n: Int) -> Matrix { Matrix() } }; func sw<G: Gr>(_ g: inout G) { g[0, 0] = G[1][0, 0] }; sw(&m); print(m)
enum Reg { static var a = [1]; static subscript(i: Int) -> Int { get { a[i] } set { a[i] = newValue } } }; Reg[0] += 1; print(Reg[0])
