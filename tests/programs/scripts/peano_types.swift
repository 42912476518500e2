// Numbers and lists at the level of types.
protocol Nat { static var value: Int { get } }
struct Zero: Nat { static var value: Int { 0 } }
struct Succ<N: Nat>: Nat { static var value: Int { N.value + 1 } }
typealias One = Succ<Zero>
typealias PlusTwo<N: Nat> = Succ<Succ<N>>

protocol Positive: Nat { associatedtype Previous: Nat }
extension Succ: Positive { typealias Previous = N }

struct Vector<Size: Nat, Element> {
    fileprivate let items: [Element]
    func pushing(_ x: Element) -> Vector<Succ<Size>, Element> { .init(items: items + [x]) }
    func zip<Other, R>(_ other: Vector<Size, Other>, with f: (Element, Other) -> R) -> Vector<Size, R> {
        Vector<Size, R>(items: Swift.zip(items, other.items).map(f))
    }
}
extension Vector where Size == Zero { init() { items = [] } }
extension Vector where Size: Positive {
    var top: Element { items[Size.value - 1] }
    var popped: Vector<Size.Previous, Element> { .init(items: Array(items.dropLast())) }
}

protocol HList { var count: Int { get }; var values: [Any] { get } }
struct Nil: HList { let count = 0; var values: [Any] { [] } }
struct Cons<Head, Tail: HList>: HList {
    let head: Head, tail: Tail
    var count: Int { 1 + tail.count }
    var values: [Any] { [head] + tail.values }
}
extension Nil: Equatable {}
extension Cons: Equatable where Head: Equatable, Tail: Equatable {}
infix operator +>: NilCoalescingPrecedence
func +> <H, T>(head: H, tail: T) -> Cons<H, T> { Cons(head: head, tail: tail) }

func build<N: Nat>(_ n: Int, from: N.Type) -> any Nat.Type { n == 0 ? N.self : build(n - 1, from: Succ<N>.self) }

indirect enum Nested<T> {
    case leaf(T)
    case deeper(Nested<(T, T)>)
    var depth: Int {
        switch self {
        case .leaf: 0
        case .deeper(let inner): inner.depth + 1
        }
    }
}

let v = Vector().pushing(1).pushing(2).pushing(3)
let w: Vector<PlusTwo<One>, String> = Vector().pushing("a").pushing("b").pushing("c")
print(type(of: v), v.zip(w) { String(repeating: $1, count: $0) }.popped.top)
let h = 1 +> "two" +> 3.0 +> Nil()
print(h.count, h.values, h.tail.head, h == 1 +> "two" +> 3.5 +> Nil(), type(of: h))
print(build(3, from: Zero.self), build(40, from: One.self).value)
let nested = Nested.deeper(.deeper(.leaf(((1, 2), (3, 4)))))
print(nested.depth, nested)
