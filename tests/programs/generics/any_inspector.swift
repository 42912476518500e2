protocol Named { var name: String { get } }
protocol Aged { var age: Int { get } }
struct Person: Named, Aged, Hashable { var name: String, age: Int }
class Animal: Named { var name: String { "animal" } }
class Dog: Animal, Aged { let age = 3 }
enum Fault: Error, Equatable { case code(Int) }
extension Optional: Named where Wrapped: Named { var name: String { self?.name ?? "nobody" } }
extension Array: Aged where Element: Aged { var age: Int { reduce(0) { $0 + $1.age } } }
func inspect(_ thing: Any) -> String {
    switch thing {
    case 0 as Int: return "zero"
    case let n as Int where n > 0: return "positive"
    case is Int, is Double: return "number"
    case let (x, y) as (Double, Double): return "point \(x) \(y)"
    case let f as (String) -> String: return f("call")
    case let both as Animal & Aged: return "pet \(both.age)"
    case let both as Named & Aged: return "\(both.name) \(both.age)"
    case let aged as any Aged: return "aged \(aged.age)"
    case let named as Named: return named.name
    case let list as [Any]: return "[" + list.map(inspect).joined(separator: ";") + "]"
    case let table as [String: Any]: return "table \(table.keys.sorted())"
    case Fault.code(let n): return "fault \(n)"
    case let type as Named.Type: return "type \(type)"
    case let key as AnyHashable: return "hashable \(key) \(type(of: key.base))"
    default: return "other \(type(of: thing))"
    }
}
let things: [Any] = [0, 4, -1, 2.5, (1.0, 2.0), { (s: String) in s + "ed" }, Dog(), Animal(), Person(name: "P", age: 9), [Dog(), Dog()],
    Person?.none as Any, [1, "a", [0]] as [Any], ["k": 1], Fault.code(2), Dog.self, "text", (1, "x"), Int.self]
things.forEach { print(inspect($0)) }
