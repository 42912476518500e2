// Objects end depth first and in field order, also below the depth where freeing stops recursing.
var order: [Int] = []
final class Node {
    let number: Int
    var left: Node?
    var right: Node?
    init(_ number: Int) { self.number = number }
    deinit { order.append(number) }
}
func build() {
    var top = Node(0)
    for i in 1...500 {
        let node = Node(i)
        node.left = top
        node.right = Node(-i)
        top = node
    }
}
build()
print(order == Array((0...500).reversed()) + (1...500).map { -$0 })
