// Evaluating a tree of objects through overridden methods.

class Node { func value(at x: Int) -> Int { x } }

class Sum: Node {
    let left: Node, right: Node
    init(_ left: Node, _ right: Node) { (self.left, self.right) = (left, right) }
    override func value(at x: Int) -> Int { left.value(at: x) &+ right.value(at: x + 1) }
}

final class Product: Sum {
    override func value(at x: Int) -> Int { left.value(at: x) &* right.value(at: x - 1) }
}

func build(depth: Int) -> Node {
    if depth == 0 { return Node() }
    let left = build(depth: depth - 1), right = build(depth: depth - 1)
    return depth % 3 == 0 ? Product(left, right) : Sum(left, right)
}

func run(_ n: Int) {
    let tree = build(depth: 11)
    var total = 0
    for x in 0..<n { total &+= tree.value(at: x) }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 10_000
run(n)
