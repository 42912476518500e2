// A self-balancing search tree of generic nodes.
class AVLNode<T: Comparable> {
    var value: T
    var left: AVLNode?
    var right: AVLNode?
    var height = 1
    init(_ value: T) { self.value = value }
}

class AVLTree<T: Comparable> {
    typealias Node = AVLNode<T>
    private(set) var root: Node?
    private(set) var rotations = 0

    private func height(_ node: Node?) -> Int { return node?.height ?? 0 }
    private func update(_ node: Node) { node.height = 1 + max(height(node.left), height(node.right)) }
    private func balance(of node: Node?) -> Int {
        guard let node = node else { return 0 }
        return height(node.left) - height(node.right)
    }

    private func rotateRight(_ y: Node) -> Node {
        let x = y.left!
        y.left = x.right
        x.right = y
        update(y); update(x)
        rotations += 1
        return x
    }

    private func rotateLeft(_ x: Node) -> Node {
        let y = x.right!
        (x.right, y.left) = (y.left, x)
        update(x); update(y)
        rotations += 1
        return y
    }

    private func insert(_ value: T, into node: Node?) -> Node {
        guard let node else { return Node(value) }
        if value < node.value {
            node.left = insert(value, into: node.left)
        } else if value > node.value {
            node.right = insert(value, into: node.right)
        }
        update(node)
        switch balance(of: node) {
        case 2...:
            if balance(of: node.left) < 0 { node.left = rotateLeft(node.left!) }
            return rotateRight(node)
        case ...(-2):
            if balance(of: node.right) > 0 { node.right = rotateRight(node.right!) }
            return rotateLeft(node)
        default:
            return node
        }
    }

    func insert(_ values: T...) { for v in values { root = insert(v, into: root) } }

    func inOrder(_ visit: (T) -> Void) {
        func walk(_ node: Node?) {
            if let n = node { walk(n.left); visit(n.value); walk(n.right) }
        }
        walk(root)
    }
}

let tree = AVLTree<Int>()
for i in 1...40 { tree.insert(i * 37 % 101) }
var values: [Int] = []
tree.inOrder { values.append($0) }
print(values)
print("height", tree.root!.height, "rotations", tree.rotations)
let words = AVLTree<String>()
words.insert("pear", "fig", "apple", "kiwi", "date", "fig")
words.inOrder { print($0, terminator: " ") }
print()
