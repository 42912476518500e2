// Checks conversions through optionals, tuples, functions and collections, and literals of users' types.
protocol Named { var name: String { get } }
class Animal: Named { var name: String { "animal" } }
final class Cat: Animal { override var name: String { "cat" } }
let cats = [Cat(), Cat()]
let animals: [Animal] = cats
let named: [any Named] = animals
let optionals: [Animal?] = cats
let nested: [[Any]] = [[1, 2], [3]] as [[Int]]
print(named.map { $0.name }, optionals.count, nested)
let table: [String: Any] = ["one": 1] as [String: Int]
let keys: Set<AnyHashable> = Set([1])
print(table, keys.contains(1), keys.contains("1"))
let some: Int? = 1, none: Int? = nil
let widened: Any? = some, empty: Any? = none, deeper: Int?? = none
print(widened as Any, empty as Any, deeper as Any)
let labelled: (a: Int, b: Cat) = (1, Cat())
let loosened: (Int?, any Named) = labelled
print(loosened.0 as Any, loosened.1.name)
func adopt(_ animal: Animal) -> Cat { Cat() }
let covariant: (Cat) throws -> (any Named)? = adopt
print(try covariant(Cat())!.name)
func add(_ a: Int, _ b: Int) -> Int { a + b }
print([(1, 2), (3, 4)].map(add), zip([1], [2]).map(+), [1, 2].map(Optional.some))
let unbound = Animal.self, method = String.uppercased
print(unbound, method("a")())
struct Metres: ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral, ExpressibleByNilLiteral {
    var value: Double
    init(integerLiteral value: UInt8) { self.value = Double(value) }
    init(floatLiteral value: Double) { self.value = value }
    init(nilLiteral: ()) { value = -1 }
}
struct Tag: ExpressibleByStringLiteral, ExpressibleByBooleanLiteral, ExpressibleByArrayLiteral,
    ExpressibleByDictionaryLiteral
{
    var text: String
    init(stringLiteral value: String) { text = value }
    init(booleanLiteral value: Bool) { text = "\(value)" }
    init(arrayLiteral elements: Int...) { text = "\(elements)" }
    init(dictionaryLiteral elements: (String, Int)...) { text = "\(elements)" }
}
let lengths: [Metres] = [200, 1.5, nil], tags: [Tag] = ["a", true, [1, 2], ["k": 1]]
print(lengths.map { $0.value }, tags.map { $0.text })
func constants<T: BinaryFloatingPoint, U: BinaryInteger>(_: T, _: U) -> (T, T, U) { (2, 0.5, 100) }
print(constants(Float(0), Int8(0)), 0xFFFF_FFFF_FFFF_FFFF as UInt64, -128 as Int8, -0.0, 0x1p-2, 1e3 as Float)
let characters: [Character] = ["a", "é", "e\u{301}", "\r\n", "€"]
print(characters, characters[1] == characters[2], ("é" as Unicode.Scalar).value)
