struct Fault: Error {}
final class Token { let key: Int; init(_ key: Int) { self.key = key } }
var state = 7
func next(_ bound: Int) -> Int { state = state * 48271 % 2_147_483_647; return state % bound }

// Every length and shape of input comes out ordered and stable.
var failures = 0
for count in Array(0...140) + [1000, 4097] {
    let shapes: [(Int) -> Int] = [{ _ in next(10) }, { _ in next(100_000) }, { $0 }, { -$0 }, { $0 % 37 }, { $0 < count - 5 ? $0 : next(count) }]
    for shape in shapes {
        let pairs = (0..<count).map { (key: shape($0), place: $0) }
        let sorted = pairs.sorted { $0.key < $1.key }
        if !zip(sorted, sorted.dropFirst()).allSatisfy({ ($0.key, $0.place) < ($1.key, $1.place) }) { failures += 1 }
        if sorted.map(\.key) != pairs.map(\.key).sorted() { failures += 1 }
        if pairs.map({ "k\($0.key)" }).sorted() != pairs.map({ "k\($0.key)" }).sorted(by: { $0 < $1 }) { failures += 1 }
    }
}
print("disordered", failures)

// A comparison that throws, or that answers at random, loses no element.
var losses = 0
for limit in stride(from: 1, to: 1500, by: 37) {
    var tokens = (0..<200).map { _ in Token(next(1000)) }, calls = 0
    let keys = tokens.map(\.key).sorted()
    try? tokens.sort {
        calls += 1
        if calls == limit { throw Fault() }
        return $0.key < $1.key
    }
    tokens.sort { _, _ in next(2) == 0 }
    if tokens.map(\.key).sorted() != keys { losses += 1 }
}
print("losses", losses)

// A long array as a queue.
var queue = (0..<500).map { "a rather long element number \($0)" }, lengths = 0
let before = queue
for round in 0..<3000 {
    lengths += queue.remove(at: round % 3).count
    queue.append("element \(round)")
    if round % 500 == 0 { queue.removeFirst(20); queue += before[..<21] }
}
print(lengths, queue.count, queue[0], queue[499], before[0])
while queue.count > 1 { queue.removeFirst() }
queue += queue
print(queue, Array(repeating: (1, "x"), count: 3), [Int](repeating: 258, count: 2000).reduce(0, +), [Void](repeating: (), count: 2).count)
