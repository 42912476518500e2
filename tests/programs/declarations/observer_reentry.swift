// Which assignments run a property's observers.
var g = 0 { willSet { print("w", newValue) } didSet { print("d", oldValue); if g > 5 { g = 5 } } }
g = 9; print(g)
struct T { var c: Double = 0 { didSet { if c != oldValue { f = c * 2 } } }; var f: Double = 0 { didSet { if f != oldValue { c = f / 2 } } }; init() { c = 1; setUp() }; mutating func setUp() { c = 2 } }
var t = T(); t.f = 10; print(t)
class N { var next: N?; var v = 0 { didSet { next?.v = v; print("v", v) } }; var w = 0 { didSet { let f = { self.w += 1 }; if w < 3 { f() }; print("w", w) } }; var x = 0 { didSet { func i() { x += 1 }; if x < 3 { i() }; print("x", x) } }
 static var s = 0 { didSet { if s < 3 { N.s += 1 }; print("s", s) } }; static var u = 0 { didSet { if u < 3 { u += 1 }; print("u", u) } }; var y = 0 { didSet { if y < 3 { self.y += 1 }; print("y", y) } } ; deinit { v = 7 } }
do { let n = N(); n.next = N(); n.v = 1; n.w = 1; n.x = 1; N.s = 1; N.u = 1; n.y = 1 }
extension T { init(q: Double) { self.init(); c = q }; init(z: Double) { c = z } }
print(T(q: 3), T(z: 4))
class M { var p = 0 { didSet { print("p") } }; init() { p = 1 }; convenience init(x: Int) { self.init(); p = x; print("conv") } }
class M2: M { var q = 0 { didSet { print("q") } }; override init() { super.init(); q = 1; p = 2 } }
_ = M(x: 1); _ = M2()
