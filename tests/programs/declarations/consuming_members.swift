// Consuming parameters, and a return before an implicit super.init().
class A { var v = 1; init() { print("A") } }
class B: A { var w: Int; init(w: Int) { self.w = w; if w > 0 { return }; print("late") } }
print(B(w: 1).v, B(w: 0).v)
struct S { var a = [1]; consuming func g() -> [Int] { a.append(2); return a } }
func h(_ x: consuming [Int], _ y: borrowing [Int]) -> Int { x.append(1); return x.count + y.count }
print(S().g(), h([1], [2]), Swift.Array<S>(), Swift.Int.max, Swift.String(1))
