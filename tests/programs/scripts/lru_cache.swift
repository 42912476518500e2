// A least-recently-used cache that memoizes a recursive function.
final class LRUCache<Key: Hashable, Value> {
    private final class Node {
        let key: Key
        var value: Value
        var next: Node?
        weak var previous: Node?
        init(key: Key, value: Value) { self.key = key; self.value = value }
    }

    private var nodes: [Key: Node] = [:]
    private var head: Node?
    private weak var tail: Node?
    let capacity: Int
    private(set) var stats = (hits: 0, misses: 0, evictions: 0)

    init(capacity: Int) {
        self.capacity = capacity
        nodes.reserveCapacity(capacity)
    }

    private func unlink(_ node: Node) {
        if head === node { head = node.next }
        if tail === node { tail = node.previous }
        node.previous?.next = node.next
        node.next?.previous = node.previous
    }

    private func pushFront(_ node: Node) {
        node.previous = nil
        node.next = head
        head?.previous = node
        head = node
        if tail == nil { tail = node }
    }

    subscript(key: Key) -> Value? {
        get {
            guard let node = nodes[key] else { stats.misses += 1; return nil }
            stats.hits += 1
            unlink(node); pushFront(node)
            return node.value
        }
        set {
            if let old = nodes.removeValue(forKey: key) { unlink(old) }
            guard let newValue else { return }
            if nodes.count == capacity, let last = tail {
                unlink(last)
                nodes[last.key] = nil
                stats.evictions += 1
            }
            let node = Node(key: key, value: newValue)
            nodes.updateValue(node, forKey: key)
            pushFront(node)
        }
    }

    var keys: [Key] { head.map { sequence(first: $0, next: \.next).map(\.key) } ?? [] }
}

let cache = LRUCache<String, Int>(capacity: 3)
for (i, key) in "a b c a d b e".split(separator: " ").enumerated() where cache[String(key)] == nil { cache[String(key)] = i }
print(cache.keys, cache.stats)

func memoize<In: Hashable, Out>(_ body: @escaping ((In) -> Out, In) -> Out) -> (In) -> Out {
    let memo = LRUCache<In, Out>(capacity: 64)
    func run(_ x: In) -> Out {
        if let known = memo[x] { return known }
        let result = body(run, x)
        memo[x] = result
        return result
    }
    return run
}
let paths = memoize { (paths, p: [Int]) -> UInt64 in p.contains(0) ? 1 : paths([p[0] - 1, p[1]]) + paths([p[0], p[1] - 1]) }
print(paths([20, 20]))
