// Checks which member meets a requirement, and how associated types are inferred.
protocol Speaker { func speak() -> String }
protocol Loud: Speaker {}
extension Speaker { func speak() -> String { "plain" } }
extension Loud { func speak() -> String { "loud" } }
extension Speaker where Self: Equatable { func speak() -> String { "equatable" } }
struct A: Speaker {}
struct B: Loud {}
struct C: Speaker, Equatable {}
struct D<T>: Speaker {}
extension D where T == Int { func speak() -> String { "only when known" } }
print(([A(), B(), C(), D<Int>()] as [Speaker]).map { $0.speak() }, D<Int>().speak())

protocol Factory {
    static var none: Self { get }
    static func some(_ n: Int) -> Self
    init?(text: String) throws
    mutating func accept(_ n: Int) -> String
}
enum Made: Factory {
    case none, some(Int)
    init(text: String) { self = .some(text.count) }
    func accept<T: BinaryInteger>(_ n: T) -> String { "generic \(n)" }
}
func exercise<F: Factory>(_: F.Type) {
    var made = F.some(1)
    print(F.none, made, (try? F(text: "abc")) as Any, made.accept(2))
}
exercise(Made.self)

protocol Source {
    associatedtype Item
    associatedtype Batch = [Item]
    func produce(after item: Item) -> Batch
}
struct Counting: Source { func produce(after item: Int) -> [Int] { [item + 1] } }
struct Pairing<Item>: Source { func produce(after item: (Item, Item)) -> Item { item.0 } }
struct Outer<Item> {
    struct Inner: Source { func produce(after item: [Item]) -> Item? { item.last } }
}
func describe<S: Source>(_: S) { print(S.Item.self, S.Batch.self) }
describe(Counting())
describe(Pairing<Int>())
describe(Outer<String>.Inner())
