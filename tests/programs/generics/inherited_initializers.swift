// Checks that inherited initializers keep defaults, variadics, effects and generic parameters.
struct Refused: Error {}
class Base<T> {
    var items: [T]
    init(_ items: T..., repeated count: Int = 2) { self.items = Array(repeatElement(items, count: count).joined()) }
    init<S: Sequence>(from source: S) where S.Element == T { items = Array(source) }
    init?(nonEmpty items: [T]) {
        if items.isEmpty { return nil }
        self.items = items
    }
    init(making make: () throws -> T) rethrows { items = [try make()] }
    init(taking source: inout [T], or fallback: @autoclosure () -> T) { items = [source.popLast() ?? fallback()] }
    convenience init(twice item: T) { self.init(from: [item, item]) }
}
class Middle<U>: Base<[U]> { var tag = "middle" }
final class Leaf: Middle<Int> {}

var source = [[7]]
print(Leaf([1], [2]).items, Leaf([3], repeated: 1).items, Leaf(from: [[4]]).items, Leaf(nonEmpty: []) == nil)
print(Leaf { [5] }.items, (try? Leaf { throw Refused() }) == nil, Leaf(twice: [6]).tag, type(of: Leaf(twice: [])))
print(Leaf(taking: &source, or: [8]).items, Leaf(taking: &source, or: [8]).items)

var serial = 0
func nextSerial() -> Int { serial += 1; return serial }
struct Ticket {
    var id = nextSerial()
    let issuer = "desk"
    var note: String?
    var `default`: (Int) -> Int = { $0 + 1 }
}
print(Ticket().id, Ticket(id: 50).id, Ticket(note: "x").id, Ticket(default: { $0 * 2 }).default(4), serial)
