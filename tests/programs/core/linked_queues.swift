protocol Queue { associatedtype Item; var isEmpty: Bool { get }; mutating func push(_ item: Item); mutating func pop() -> Item? }
extension Queue { mutating func push(all items: Item...) { items.forEach { push($0) } }
    mutating func drain() -> [Item] { var out: [Item] = []; while let item = pop() { out.append(item) }; return out } }
struct TwoStacks<T>: Queue {
    fileprivate var front = [T](), back = [T]()
    var isEmpty: Bool { return front.isEmpty && back.isEmpty }
    mutating func push(_ item: T) { back.append(item) }
    mutating func pop() -> T? { if front.isEmpty { (front, back) = (back.reversed(), []) }; return front.popLast() }
}
public class Chain<T>: Queue {
    private class Node { var value: T; var next: Node? = nil; init(_ v: T) { value = v } }
    private var head: Node?, tail: Node!
    public init() {}
    var isEmpty: Bool { head == nil }
    func push(_ item: T) { let node = Node(item); if isEmpty { head = node } else { tail.next = node }; tail = node }
    func pop() -> T? { defer { head = head?.next }; return head?.value }
}
func josephus<Q: Queue>(_ queue: inout Q, every k: Int) -> [Q.Item] {
    var order: [Q.Item] = [], turn = 0
    while let who = queue.pop() { turn += 1; turn % k == 0 ? order.append(who) : queue.push(who) }
    return order
}
var a = TwoStacks<Int>(), b = Chain<String>()
a.push(all: 1, 2, 3, 4, 5, 6, 7); b.push(all: "ann", "bob", "cy", "di")
var saved = a
print(josephus(&a, every: 3), josephus(&b, every: 2), saved.drain(), a)
