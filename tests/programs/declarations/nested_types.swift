// Nested types, and extensions that reach them through aliases.
struct A { struct B { struct C { static let v = 1; var k: Kind = .x }; enum Kind { case x } }; typealias D = B.C; var d = D() }
extension A.B.C { func f() -> A.B.Kind { k }; struct E {} }
extension A.D: CustomStringConvertible { var description: String { "C!" } }
print(A(), A.D().f(), A.B.C.E(), [A.B.C.E()], String(reflecting: A.B.self))
class G<T> { class N { var v: T?; var next: N? }; struct I: IteratorProtocol { var n: N?; mutating func next() -> T? { defer { n = n?.next }; return n?.v } }; enum Color { case r, b }; typealias P = (T, Color); var h: N? }
extension G: Sequence { func makeIterator() -> I { I(n: h) } }
extension G.N where T == Int { var d: Int { v! * 2 } }
let g = G<Int>(); g.h = G.N(); g.h?.v = 2; print(Array(g), g.h!.d, G<Int>.Color.r, [G<String>.Color.b], G<Int>.P.self)
