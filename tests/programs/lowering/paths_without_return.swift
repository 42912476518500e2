// Paths that need no return, and tuples that get their values an element at a time.
func a() -> Int { var i = 0; while 1 == 1 { i += 1; if i > 3 { return i } } }
print(a())
func b(_ x: Int) -> Int { if x > 0 { return 1 }; assert(false, "no") }
print(b(1))
func c(_ x: Int) -> Int { guard x > 0 else { precondition(false) }; return x }
print(c(1))
func t() { var t: (Int, Int); t.0 = 1; t.1 = 2; print(t)
 let u: (a: Int, b: String); u.a = 1; u.b = "s"; print(u) }
struct S { var p: (x: Int, y: Int); init() { p.x = 1; p.y = 2 } }
class C { let p: (x: Int, y: [Int]); init() { p.x = 1; p.y = [2] } }
t(); print(S(), C().p)
func f() -> Int { let forever = true; while forever { return 1 } }
print(f())
