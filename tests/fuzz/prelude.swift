// The types and helpers that every generated program starts with.
protocol Valued {
    var value: Int { get }
    mutating func bump(_ amount: Int)
}
extension Valued {
    func bumped(_ amount: Int) -> Self {
        var copy = self
        copy.bump(amount)
        return copy
    }
}
extension Int: Valued {
    var value: Int { self }
    mutating func bump(_ amount: Int) { self &+= amount }
}
extension String: Valued {
    var value: Int { utf8.reduce(0) { $0 &* 3 &+ Int($1) } }
    mutating func bump(_ amount: Int) { if count < 40 { self += "+\(amount % 10)" } }
}
extension Array: Valued where Element: Valued {
    var value: Int { reduce(count) { $0 &* 5 &+ $1.value } }
    mutating func bump(_ amount: Int) { if !isEmpty { self[slot(amount, count)].bump(amount) } }
}
extension Optional: Valued where Wrapped: Valued {
    var value: Int { self?.value ?? -1 }
    mutating func bump(_ amount: Int) { self?.bump(amount) }
}
extension Dictionary: Valued where Key == Int, Value: Valued {
    var value: Int { keys.sorted().reduce(0) { $0 &* 7 &+ $1 &+ self[$1].value } }
    mutating func bump(_ amount: Int) { self[slot(amount, 4)]?.bump(amount) }
}
enum Census {
    static var made = 0
}
class Tracker: Valued {
    let number: Int
    var count: Int
    init(_ count: Int) {
        Census.made += 1
        number = Census.made
        self.count = count
    }
    deinit { print("deinit", number, count) }
    var value: Int { count }
    func bump(_ amount: Int) { count &+= amount }
}
final class Holder: Tracker {
    var held: [Int]
    let inner: Tracker
    init(_ count: Int, _ inner: Tracker) {
        held = [count]
        self.inner = inner
        super.init(count)
    }
    override var value: Int { held.value &+ inner.value }
    override func bump(_ amount: Int) { held.bump(amount) }
}
struct Record: Valued {
    var count: Int
    var name: String
    var owner: Tracker?
    var items: [Int]
    var value: Int { count &+ name.value &+ owner.value &+ items.value }
    mutating func bump(_ amount: Int) {
        count &+= amount
        items.bump(amount)
    }
}
struct Pair<First: Valued, Second: Valued>: Valued {
    var first: First
    var second: Second
    var swapped: Pair<Second, First> { Pair<Second, First>(first: second, second: first) }
    var value: Int { first.value &* 3 &+ second.value }
    mutating func bump(_ amount: Int) { second.bump(amount) }
}
final class Cell<Content: Valued>: Valued {
    var content: Content
    init(_ content: Content) { self.content = content }
    var value: Int { content.value }
    func bump(_ amount: Int) { content.bump(amount) }
}
enum Choice<Item: Valued>: Valued {
    case nothing
    case number(Int)
    case item(Item)
    indirect case chain(Item, Choice<Item>)
    var value: Int {
        switch self {
        case .nothing: return 0
        case .number(let number): return number
        case .item(let item): return item.value
        case .chain(let item, let rest): return item.value &+ 2 &* rest.value
        }
    }
    mutating func bump(_ amount: Int) {
        if case .item(var item) = self {
            item.bump(amount)
            self = .item(item)
        } else if case let .chain(item, rest) = self {
            self = .chain(item, rest.bumped(amount))
        }
    }
}
indirect enum Tree<Item: Valued>: Valued {
    case leaf
    case node(Tree, Item, Tree)
    var size: Int {
        guard case let .node(left, _, right) = self else { return 0 }
        return left.size + 1 + right.size
    }
    var trimmed: Tree { size > 12 ? .leaf : self }
    var value: Int {
        guard case let .node(left, item, right) = self else { return 1 }
        return left.value &* 3 &+ item.value &+ right.value &* 7
    }
    mutating func bump(_ amount: Int) {
        guard case .node(var left, var item, let right) = self else { return }
        left.bump(amount)
        item.bump(amount)
        self = .node(right, item, left)
    }
}
final class Link<Content: Valued>: Valued {
    var content: Content
    var next: Link?
    init(_ content: Content, _ next: Link?) {
        self.content = content
        self.next = next
    }
    func reversed() -> Link {
        var (done, rest) = (self, next)
        next = nil
        while let link = rest { (rest, link.next, done) = (link.next, done, link) }
        return done
    }
    var value: Int { content.value &+ 3 &* next.value }
    func bump(_ amount: Int) { (next ?? self).content.bump(amount) }
}
struct Watched<Content: Valued>: Valued {
    var stored: Content { didSet { history &+= oldValue.value } }
    var history = 0
    var computed: Content {
        get { stored }
        set { stored = newValue }
    }
    var value: Int { stored.value &+ history }
    mutating func bump(_ amount: Int) { computed.bump(amount) }
}
struct Erased: Valued {
    var base: any Valued
    var value: Int { base.value }
    mutating func bump(_ amount: Int) { base.bump(amount) }
}
struct Thunk: Valued {
    var body: (Int) -> Int
    var argument: Int
    var value: Int { body(argument) }
    mutating func bump(_ amount: Int) { argument &+= amount }
}
struct Failure: Error {
    let code: Int
    let witness: Tracker?
}
let chosen = CommandLine.arguments.count - 1
func slot(_ number: Int, _ count: Int) -> Int { (number % count + count) % count }
func same<T>(_ value: T) -> T { value }
@inline(never) func hidden<T>(_ value: T) -> T { value }
func pick<T>(_ first: Bool, _ one: T, _ other: @autoclosure () -> T) -> T { first ? one : other() }
func call<T, U>(_ value: T, _ body: (T) throws -> U) rethrows -> U { try body(value) }
func update<T>(_ value: inout T, _ body: (inout T) -> Void) { body(&value) }
func compose<A, B, C>(_ first: @escaping (A) -> B, _ second: @escaping (B) -> C) -> (A) -> C { { second(first($0)) } }
func constant<T, U>(_ value: U) -> (T) -> U { { _ in value } }
func element<T>(_ items: [T], _ index: Int, _ other: T) -> T { items.isEmpty ? other : items[slot(index, items.count)] }
func measure<T: Valued>(_ value: T) -> Int { value.value }
func check<T>(_ value: T, _ code: Int) throws -> T {
    if slot(code, 4) == 0 { throw Failure(code: code, witness: code > 8 ? Tracker(code) : nil) }
    return value
}
func iterate<T>(_ count: Int, _ start: T, _ step: (T) -> T) -> T {
    count <= 0 ? start : iterate(count - 1, step(start), step)
}
