// Default arguments of local functions that mention local variables.
func outer<T>(_ items: [T], step: Int) -> [T] {
    var floor = 0
    func walk(from i: Int = items.count - 1, keep: (Int) -> Bool = { $0 >= floor }, line: Int = #line, into: [T] = []) -> [T] {
        keep(i) ? walk(from: i - step, into: into + [items[i]]) : into
    }
    floor = 1
    return walk()
}
print(outer(["a", "b", "c", "d"], step: 2))
print([1, 2].map { n in func add(_ k: Int = n, _ j: Int = 1) -> Int { k + j }; return add() })
do { let base = 4; func f(_ x: Int = base, _ y: @autoclosure () -> Int = 2) -> Int { x * y() }; let g = { f() }; print(f(), g()) }
