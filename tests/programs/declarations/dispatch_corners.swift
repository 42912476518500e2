// What is chosen by the static type, and what by the value at hand.

// `!=` is no requirement of Equatable.
struct Odd: Equatable {
    var value: Int
    static func != (a: Odd, b: Odd) -> Bool { false }
}
struct Free: Equatable { var value: Int }
func != (a: Free, b: Free) -> Bool { false }
protocol Blunt: Equatable {}
extension Blunt { static func != (a: Self, b: Self) -> Bool { false } }
struct Dull: Blunt { var value: Int }
func differ<T: Equatable>(_ a: T, _ b: T) -> Bool { a != b }
print(differ(Odd(value: 1), Odd(value: 2)), Odd(value: 1) != Odd(value: 2), [Odd(value: 1)] != [Odd(value: 2)])
print(differ(Free(value: 1), Free(value: 2)), Free(value: 1) != Free(value: 2))
print(differ(Dull(value: 1), Dull(value: 2)), Dull(value: 1) != Dull(value: 2))

// An error skips only the `didSet` of a property that is modified in place.
struct Failure: Error {}
func bump(_ x: inout Int, fails: Bool) throws {
    x += 1
    if fails { throw Failure() }
}
struct Watched {
    static var shared = 0 { didSet { print("static", shared) } }
    var simple = 0 { didSet { print("simple", simple) } }
    var old = 0 { didSet { print("old", oldValue, old) } }
    var list = [0] { didSet { print("list", list) } }
    var maybe: [Int]? { didSet { print("maybe") } }
}
class Box { var inner = Watched() { didSet { print("box", inner.simple) } } }
var global = 0 { didSet { print("global", global) } }
func observe(fails: Bool) {
    var watched = Watched()
    let box = Box()
    var local = 0 { didSet { print("local", local) } }
    try? bump(&watched.simple, fails: fails)
    try? bump(&watched.old, fails: fails)
    try? bump(&watched.list[0], fails: fails)
    try? watched.maybe?.append(1)
    try? bump(&Watched.shared, fails: fails)
    try? bump(&box.inner.simple, fails: fails)
    try? bump(&global, fails: fails)
    try? bump(&local, fails: fails)
    print(watched.simple, watched.list, box.inner.simple, Watched.shared)
}
observe(fails: true)
observe(fails: false)

enum Json: ExpressibleByNilLiteral, Equatable {
    case null, number(Int)
    init(nilLiteral: ()) { self = .null }
}
print(Json.null == nil, Json.null != nil, nil == Json.null, Json.number(1) == nil)

// A cast to `Self` tests for the object's own class, but a plain existential opens to the class it was made from.
protocol Named { static var name: String { get } }
extension Named { func kind() -> String { "\(Self.self) \(Self.name)" } }
class Animal: Named {
    class var name: String { "animal" }
    init() {}
    init(like other: Animal) { print(other is Self) }
    func tests(_ x: Any) -> [Bool] { [x is Self, (x as? Self) != nil, [x].contains { $0 is Self }] }
    func matches(_ x: Animal) -> Bool {
        switch x {
        case is Self: return true
        default: return false
        }
    }
    func binds(_ all: [Animal]) -> Int {
        all.filter { if case let same as Self = $0 { return same === $0 } else { return false } }.count
    }
    static func has(_ x: Animal?) -> Bool { x is Self }
}
class Dog: Animal { override class var name: String { "dog" } }
class Puppy: Dog {}
for other in [Animal(), Dog(), Puppy()] {
    print(Dog().tests(other), Animal().tests(other), Dog().matches(other), Dog.has(other))
    _ = Dog(like: other)
}
print(Dog().binds([Animal(), Dog(), Puppy()]), Dog().tests(1), Dog.has(nil))
let named: any Named = Dog() as Animal
print(named.kind(), type(of: named), type(of: named).name)

// One that holds only objects opens to the object's own class.
protocol Bred: AnyObject {
    static var name: String { get }
    func breed() -> String
}
extension Bred {
    func breed() -> String { "\(Self.self)" }
    func label() -> String { "\(Self.self) \(Self.name)" }
}
extension Animal: Bred {}
class Pack<Member>: Dog {}
func opened<T: Bred>(_ x: T) -> String { "\(T.self) \(T.name)" }
func nearby() -> String { (Dog() as Animal as any Bred).label() }
for animal in [Animal(), Puppy(), Pack<Int>()] {
    let bred: any Bred = animal
    print(bred.label(), bred.breed(), opened(bred), opened(animal), (animal as Any as! any Bred).label(), nearby())
    print((animal as Animal & Named).kind())
}

// Numbers are equal whatever their types.
let keys: [AnyHashable] = [1, 1.0, UInt8(1), Float(0.5), 0.5, true, "1", -1, UInt.max, 0, -0.0, 1e19, UInt(1e19)]
print(keys.map { keys.firstIndex(of: $0)! }, Set(keys).count)
print(AnyHashable(Double.nan) == AnyHashable(Double.nan), keys[1], keys[2].base is UInt8, keys[0] as? Int as Any)
