// Swaps, borrowed results and walks that end in a write, where the last reference is at stake.

final class Node {
    let key: Int
    var left: Node?
    var right: Node?
    init(_ key: Int) { self.key = key }
    var text: String { "(\(left?.text ?? "")\(key)\(right?.text ?? ""))" }
}

final class Tree {
    var root: Node? = Node(5)

    @inline(never) func insert(_ key: Int) {
        var node = root!
        while let next = key < node.key ? node.left : node.right { node = next }
        if key < node.key { node.left = Node(key) } else { node.right = Node(key) }
    }

    @inline(never) func leftmost() -> Node {
        var node = root!
        while let next = node.left { node = next }
        return node
    }

    @inline(never) func find(_ key: Int, in node: Node?) -> Node? {
        guard let node = node else { return nil }
        if key == node.key { return node }
        let found = find(key, in: node.left)
        return found ?? find(key, in: node.right)
    }

    /// The node that the walk found outlives the tree that held it.
    @inline(never) func fellAndKeepLast() -> Int {
        var node = root!
        while let next = node.right { node = next }
        root = Node(0)
        root!.left = Node(-1)
        return node.key
    }
}

@inline(never) func exchange(_ nodes: inout [Node], _ i: Int, _ j: Int) {
    let saved = nodes[i]
    nodes[i] = nodes[j]
    nodes[j] = saved
}

@inline(never) func rotate(_ rows: inout [[Int]], _ i: Int, _ j: Int, _ k: Int) {
    (rows[i], rows[j], rows[k]) = (rows[j], rows[k], rows[i])
}

@inline(never) func overwrite(_ nodes: inout [Node], _ i: Int, _ j: Int) -> Int {
    let saved = nodes[i]
    nodes[j] = Node(100)
    nodes[i] = Node(200)
    return saved.key
}

enum Slot {
    case number(Int)
    case node(Node)
    case words([String])
}

@inline(never) func pick(_ slots: [Slot], _ index: Int) -> Slot { slots[index] }

let tree = Tree()
for key in [3, 8, 1, 4, 9] { tree.insert(key) }
print(tree.root!.text, tree.leftmost().key, tree.find(4, in: tree.root)?.key ?? 0, tree.find(7, in: tree.root) == nil)
let first = tree.leftmost()
print(tree.fellAndKeepLast(), first.key, tree.root!.text)

var nodes = (0..<3).map { Node($0) }
exchange(&nodes, 1, 1)
let before = nodes
exchange(&nodes, 0, 2)
print(nodes.map { $0.key }, before.map { $0.key })
nodes = (0..<3).map { Node($0) }
print(overwrite(&nodes, 0, 0), overwrite(&nodes, 1, 2), nodes.map { $0.key })

var rows = (1...3).map { [$0, $0] }
for (i, j, k) in [(0, 1, 2), (0, 0, 1), (2, 1, 2), (1, 1, 1)] {
    rotate(&rows, i, j, k)
    rows[i][0] += 10
    print(rows)
}

var slots: [Slot] = [.number(1), .node(Node(2)), .words(["three"])]
for index in slots.indices {
    switch pick(slots, index) {
    case .number(let number): print(number)
    case .node(let node):
        slots[index] = .node(Node(-2))
        print(node.key)
    case .words(var words):
        words.append("four")
        print(words, pick(slots, index))
    }
}
