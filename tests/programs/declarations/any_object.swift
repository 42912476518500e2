// Any value can be taken as an AnyObject, and an object keeps its identity.
struct S { var x = 1 }; class C {}
let c = C(); let os: [AnyObject] = [1 as AnyObject, "a" as AnyObject, S() as AnyObject, c, Optional(c) as AnyObject]
for o in os { print(o as? Int as Any, o is String, (o as? S)?.x as Any, o === c) }
func same<T>(_ a: T, _ b: T) -> Bool { a as AnyObject === b as AnyObject }
print(same(c, c), same(S(), S()), same(c as Any, c as Any))
for case let o as AnyObject in [c] as [Any] { print(o) }
