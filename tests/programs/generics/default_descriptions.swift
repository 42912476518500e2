struct Empty {}
struct Outer<T> { struct Inner<U> { var t: T; var u: U }; enum Choice { case none, one(T), two(first: T, T?) } }
class Plain { var x = 1; class Nested {} }
class Boxed<T> {}
struct Loud: CustomStringConvertible { var description: String { "LOUD" } }
struct Quiet: CustomDebugStringConvertible { var debugDescription: String { "quiet" } }
struct Both: CustomStringConvertible, CustomDebugStringConvertible { let description = "plain", debugDescription = "debug" }
struct Mixed { var a: Loud? = Loud(), b = Quiet(), c = Both(), d = Plain(), e: Any = "s", f: Character = "\n", g: Float = 0.1, h = 1..<3, i = (), j = Int.self; private var k: UInt8 = 7 }
protocol Shape {}
extension Empty: Shape {}
print(Empty(), [Empty()], Outer<Int>.Inner(t: 1, u: ["k": true]), Plain(), Plain.Nested(), Boxed<[Empty?]>())
print(Outer<String>.Choice.none, Outer.Choice.one("a"), [Outer.Choice.two(first: 1, nil)], Mixed.self, (1, b: "x", (Both(), 2.0)))
print(Both(), [Both()], Optional(Both()) as Any, Quiet(), String(reflecting: Loud()), String(reflecting: Outer<Int>.Choice.self))
debugPrint("a\"b", Empty(), 1...2, Outer<Int>.Choice.one(1))
print(type(of: { (a: Int, b: inout String) throws -> Void in }), Shape.self, [any Shape].self, (any Shape.Type).self, type(of: Int.self), (Int, x: Any)?.self)
print([Empty() as Shape], (Shape & AnyObject).self, [String: [Int?]].self, Void.self, Mixed.sample)
extension Mixed { static var sample: Mixed { Mixed() } }
