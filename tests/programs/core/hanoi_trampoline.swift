enum Step<Value> { case done(Value), more(() -> Step<Value>)
    func run() -> Value { var step = self; while true { switch step { case .done(let v): return v; case .more(let next): step = next() } } } }
func isEven(_ n: Int) -> Step<Bool> { n == 0 ? .done(true) : .more { isOdd(n - 1) } }
func isOdd(_ n: Int) -> Step<Bool> { n == 0 ? .done(false) : .more { isEven(n - 1) } }
func sum(to n: Int, then k: @escaping (Int) -> Step<Int>) -> Step<Int> {
    if n == 0 { return k(0) }
    return .more { sum(to: n - 1) { partial in .more { k(partial + n) } } }
}
print(isEven(10_001).run(), sum(to: 500, then: Step.done).run())
func hanoi(_ disks: Int) -> (moves: Int, pegs: [[Int]]) {
    var pegs = [Array((1...disks).reversed()), [], []], moves = 0
    func solve(_ n: Int, _ from: Int, _ to: Int) {
        guard n > 0 else { return }
        solve(n - 1, from, 3 - from - to); move(from, to); solve(n - 1, 3 - from - to, to)
    }
    func move(_ from: Int, _ to: Int) { pegs[to].append(pegs[from].removeLast()); moves += 1 }
    solve(disks, 0, 2)
    return (moves, pegs)
}
let (moves, pegs) = hanoi(5)
print(moves, pegs)
func fail(_ why: String) -> Never { fatalError(why) }
func half(_ n: Int) -> Int { guard n % 2 == 0 else { fail("odd") }; return n / 2 }
print(half(moves + 1))
