// Aliases of unbound generic types, and a library operator declared again.
struct Queue<T> { var a = [T]() }
struct U { typealias Q = Queue; var q = Q<Int>() }
typealias L = Swift.Array
typealias Seq = Sequence
func f<S: Seq>(_ s: S) -> L<S.Element> { L(s) }
print(U().q, f(1...2))
func g() { typealias D = Dictionary; var d = D<Int, Int>(); d[1] = 1; print(d) }; g()
precedencegroup Pow { higherThan: MultiplicationPrecedence
 associativity: right }
infix operator ^ : Pow
func ^ (a: Double, b: Int) -> Double { b == 0 ? 1 : a * (a ^ (b - 1)) }
print(2 * 3.0 ^ 2)
