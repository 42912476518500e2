// Checks the mistakes that only the paths through a function reveal.
func twice(_ flag: Bool) {
    let n: Int
    if flag { n = 1 }
    n = 2 // error: cannot be changed once it is initialized
    print(n)
}
func captured() {
    var n: Int
    let show = { print(n) } // error: used before it is initialized
    n = 1
    show()
}
struct Pair {
    var first: Int, second: Int
    init(early: Int) {
        first = early
        print(self) // error: 'self' is used before 'second' is initialized
        second = 0
    }
    init(partial: Int) {
        second = partial
    } // error: the initializer returns before 'first' is initialized
}
class Base { init(n: Int) {} }
class Derived: Base {
    let own: Int
    init() {
        super.init(n: 1) // error: 'super.init' is called before 'own' is initialized
    }
}
func overlapping() {
    var pair = Pair(early: 1), list = [1, 2]
    swap(&pair.first, &pair.second)
    swap(&list[0], &list[1]) // error: overlapping accesses to 'list'
    list.removeAll { $0 == list.count } // error: overlapping accesses to 'list'
}
struct Ranking {
    var order = [1, 0], scores = [5, 7]
    mutating func rank() {
        order.sort { scores[$0] < scores[$1] }
        order.sort { order[$0] < order[$1] } // error: overlapping accesses to 'self'
    }
}
func halves() {
    let pair: (Int, Int)
    pair.0 = 1
    print(pair.0, pair) // error: 'pair' is used before it is initialized
}
var total: Int
func report() { print(total) }
print(total) // error: 'total' is used before it is initialized
let choose = { (n: Int) -> Int in
    if n > 0 { return 1 }
} // error: missing return in a closure
