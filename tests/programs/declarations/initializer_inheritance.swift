// Which initializers a subclass has, and when super.init() is implied.
class Base { init(a: Int) { print("base", a) }; init?(b: Int) { if b < 0 { return nil } }; convenience init() { self.init(a: 0) }; required init(r: Int) { print("req") }; convenience init?(s: String) { guard let n = Int(s) else { return nil }; self.init(b: n) } }
class S1: Base { let x: Int? = nil; var y: String?; lazy var z = 1 }
class S2: S1 { convenience init(q: Int) { self.init(a: q) } }
class S3: Base { override init(a: Int) { super.init(a: a + 1) }; override init?(b: Int) { super.init(b: b) }; required init(r: Int) { super.init(r: r) } }
class S4: Base { init(k: Int) { super.init(a: k) }; required init(r: Int) { fatalError("init(r:) has not been implemented") } }
class S5: S4 { }
_ = S2(); _ = S2(q: 1); print(S2(s: "1") != nil, S3(s: "-1") == nil); _ = S3(); _ = S5(k: 2); _ = S2(r: 1)
class NoInit { var a = 1 }; class N2: NoInit { var b: Int; init(b: Int) { self.b = b } }; class N3: N2 { var c = 0; init() { super.init(b: 3) } }; class N4: N3 { override init() { print("n4") } }; class N5: N4 { let d: Int; init(d: Int) { self.d = d } }
print(N5(d: 1).b)
class D { let v: Int; init(v: Int = 4) { self.v = v } }; class E: D { init(w: Int) { super.init() } }; print(E(w: 1).v)
class F { init(_ f: () -> Int) { print(f()) }; init(x: inout Int) { x += 1 }; init(o: Int!) { print(o + 1) }; init(a: @autoclosure @escaping () -> Int) { print(a()) } }; class G: F {}; var n = 0; _ = G { 1 }; _ = G(x: &n); _ = G(o: 1); _ = G(a: n)
