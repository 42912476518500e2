// Class methods and properties through metatypes, self and super.
class A { class func f() -> String { "A" + g() }; class func g() -> String { "a" }; static func s() -> String { g() + self.g() + Self.g() + A.g() }; class var v: Int { 1 }; static var sv: Int { v }; func i() -> String { Self.g() + type(of: self).g() }; static let c = { A.g() }; class func cl() -> () -> String { { g() } }; class func nf() -> String { func l() -> String { self.g() }; return l() } }
class B: A { override class func g() -> String { "b" }; override class func f() -> String { super.f() + "B" }; override class var v: Int { super.v + 1 } }
final class C: B { override static func g() -> String { "c" } }
print(B.f(), C.s(), C.sv, C().i(), B.cl()(), C.nf(), [A.self, B.self].map { $0.g() }); let r = B.g; let t: A.Type = C.self; let r2 = t.g; print(r(), r2())
var reg = [String: A.Type](); reg["b"] = B.self; print(reg, reg["b"]?.v as Any, reg["b"] == B.self, [ObjectIdentifier(B.self): 1][ObjectIdentifier(type(of: B() as A))]!)
