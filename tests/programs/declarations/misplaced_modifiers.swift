// Checks the mistakes that a declaration shows by itself.
protocol Named {
    let name: String { get } // error: must be a 'var'
    private func hide() // error: cannot be 'private'
}
struct Point {
    var x: Int { set {} } // error: needs a getter
    var y: Int { get { 1 } didSet {} } // error: cannot have 'willSet' or 'didSet'
    var z: Int = 1 { get { 1 } } // error: cannot have an initial value
    convenience init(_ n: Int) { self.init() } // error: only a class's members
    static mutating func reset() {} // error: cannot be 'mutating'
    subscript(index: inout Int) -> Int { 1 } // error: cannot have 'inout'
}
static func alone() {} // error: cannot be 'static'
indirect struct Boxed {} // error: cannot be 'indirect'
enum Nothing: Int {} // error: cannot have a raw type
func unused<T>() {} // error: has a generic parameter
func sum(_ terms: Int..., _ last: Int) {} // error: needs a label
func forward(_ n: Int) rethrows {} // error: cannot be 'rethrows'
func local() { lazy let n = 1 } // error: is lazy
class Timed {
    var ticks = 0, action: () -> Void = {}
    func start() { action = { ticks += 1 } } // error: must say that it captures 'self'
    func restart() { action = { [self] in ticks = 0 }; [1].forEach { ticks += $0 } }
}
