// A singly linked list whose nodes say when they die.
final class ListNode {
    var val: Int
    var next: ListNode?
    init(_ val: Int, _ next: ListNode? = nil) { self.val = val; self.next = next }
    deinit { if verbose { print("free \(val)") } }
}
var verbose = false

func build(_ values: [Int]) -> ListNode? {
    var head: ListNode? = nil
    for v in values.reversed() { head = ListNode(v, head) }
    return head
}

func show(_ head: ListNode?) -> String {
    var parts = "", node = head
    while node != nil {
        parts += "\(node!.val) -> "
        node = node?.next
    }
    return parts + "nil"
}

func reverse(_ head: ListNode?) -> ListNode? {
    var prev: ListNode?
    var current = head
    while let node = current {
        current = node.next
        node.next = prev
        prev = node
    }
    return prev
}

func mergeTwo(_ a: ListNode?, _ b: ListNode?) -> ListNode? {
    switch (a, b) {
    case (nil, let rest), (let rest, nil): return rest
    case let (x?, y?) where x.val <= y.val: x.next = mergeTwo(x.next, y); return x
    case let (x?, y?): y.next = mergeTwo(x, y.next); return y
    }
}

func middle(_ head: ListNode?) -> Int? {
    var slow = head, fast = head
    while fast?.next != nil { slow = slow?.next; fast = fast?.next?.next }
    return slow?.val
}

func removeAll(from head: inout ListNode?, where doomed: (Int) -> Bool) {
    while let first = head, doomed(first.val) { head = first.next }
    var node = head
    while let next = node?.next {
        if doomed(next.val) { node?.next = next.next } else { node = next }
    }
}

var list = mergeTwo(build([1, 4, 9, 16]), reverse(build([12, 8, 3, 2])))
print(show(list), middle(list) as Any, middle(nil) ?? -1)
verbose = true
removeAll(from: &list) { $0 % 2 == 0 }
print(show(list))
let tail = list?.next?.next
print(tail === list?.next?.next, tail !== list)
list = nil
print("left:", show(tail))
