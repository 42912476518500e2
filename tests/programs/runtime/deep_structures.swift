// Freeing takes constant stack, wherever in an object the next one hangs.
indirect enum List { case end, link(List, Int) }
final class Even { var next: Odd?; var label = [0] }
final class Odd { var next: Even?; var label = [1] }
final class Nest { var children: [Nest] = [] }
final class Holder { var content: Any = 0 }
let depth = 300_000

func enums() -> Int {
    var list = List.end
    for i in 0..<depth { list = .link(list, i) }
    if case .link(_, let top) = list { return top }
    return 0
}
func alternating() -> Int {
    var head = Even()
    for _ in 0..<depth {
        let odd = Odd()
        odd.next = head
        head = Even()
        head.next = odd
    }
    return head.next!.label[0]
}
func arrays() -> Int {
    var nest = Nest()
    for _ in 0..<depth {
        let outer = Nest()
        outer.children = [nest, Nest()]
        nest = outer
    }
    return nest.children.count
}
func existentials() -> Bool {
    var holder = Holder()
    for _ in 0..<depth {
        let outer = Holder()
        outer.content = holder
        holder = outer
    }
    return holder.content is Holder
}
func closures() -> Int {
    var step: (Int) -> Int = { $0 }
    for i in 0..<depth {
        let inner = step
        step = { $0 > 0 ? i : inner($0) }
    }
    return step(1)
}
print(enums(), alternating(), arrays(), existentials(), closures())
