// Several existentials opened by one call, and a return before an implicit super.init().
protocol P { var n: Int { get } }
struct A: P { var n: Int }; struct B: P { var n: Int { 5 } }
func f(_ a: some P, _ b: some P, _ c: inout some P) -> String { "\(type(of: a)) \(type(of: b)) \(c.n)" }
let x: any P = A(n: 1), y: any P = B(); var z = x
print(f(x, y, &z))
