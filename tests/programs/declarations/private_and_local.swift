// Private members in subclasses, and what local types see.
class A { private init() {}; static let s = A(); private func f() { print("A") }; class Inner: A { override init() { super.init() }; override func f() { print("I") } }; func g() { f() } }
A.Inner().g()
class B { fileprivate init(x: Int) {}; private init(y: Int) {}; convenience init() { self.init(y: 1) } }
class C: B {}
_ = C(x: 1)
class D { private var name = "d"; private let size = 1 }
class E: D { var name: Int { 3 }; func t() -> Int { size } }
let size = 9
print(E().name)
func outer() {
  var total = 0
  func a(_ n: Int) -> Int { n == 0 ? 0 : b(n - 1) + late }
  func b(_ n: Int) -> Int { total += 1; return a(n) }
  let late = 5
  print(a(2), total)
  var comp: Int { total * 2 }
  var obs = 0 { willSet { total = newValue } }
  obs = 4; print(comp)
  func over(_ x: Int) { print("i") }; func over(_ x: String) { print("s") }; over(1); over("")
  class L { var v = 1; func g() -> Int { helper(v) } }
  func helper(_ x: Int) -> Int { x + 1 }
  print(L().g())
}
outer()
