// Initializers that delegate under try, try? and try!.
struct E: Error {}
struct S { var x: Int; init(x: Int) throws { if x < 0 { throw E() }; self.x = x }
 init?(y: Int) { try? self.init(x: y) } }
class C { let x: Int; init(x: Int) throws { if x < 0 { throw E() }; self.x = x }
 convenience init?(y: Int) { try? self.init(x: y) }
 convenience init?(z: Int) { do { try self.init(x: z) } catch { return nil } }
 convenience init(w: Int) { try! self.init(x: w) }
 deinit { print("d") } }
class D: C { init() { try! super.init(x: 1) }; init?(q: Int) { try? super.init(x: q) } }
print(S(y: 1) as Any, S(y: -1) as Any, C(y: -1) as Any, C(y: 1)!.x, C(z: -1) as Any, C(w: 2).x, D().x, D(q: -1) as Any)
