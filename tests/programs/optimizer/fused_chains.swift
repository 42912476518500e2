// Chains that may run as one loop, and chains whose order of work shows.
let numbers = (1...40).map { $0 * 7 % 23 }
let words = ["one", "2", "three", "44", "", "5"]

print(numbers.filter { $0 % 2 == 0 }.map { $0 * $0 }.reduce(0, +))
print(numbers.map { $0 + 1 }.filter { $0 > 20 })
print(numbers.map { $0 - 3 }.filter { $0 < 0 }.count)
print(words.compactMap { Int($0) }.map { $0 * 2 }.max() as Any)
print(words.map { $0.count }.enumerated().map { $0.offset * $0.element }.reduce(0, +))
print(numbers[3..<9].filter { $0 > 4 }.flatMap { [$0, -$0] }.map { String($0) })
print([Int]().map { 10 / $0 }.min() as Any)
print(numbers.map { $0 % 3 }.reduce(into: [0, 0, 0]) { $0[$1] += 1 })

// Each step prints, so each must finish before the next starts.
print([1, 2, 3].map { (n: Int) -> Int in print("map", n); return n * 2 }.filter { print("filter", $0); return $0 > 2 })

// A later step reads what an earlier one writes: a captured variable, a global and a field.
func runningShare() -> [Int] {
    var total = 0
    return [1, 2, 3, 4].map { (n: Int) -> Int in total += n; return n }.map { $0 * 100 / total }
}
print(runningShare())

var seen = 0
func note(_ n: Int) -> Int { seen += 1; return n }
print(numbers.map(note).map { $0 + seen }.reduce(0, +))

final class Tally { var largest = 0 }
func belowLargest(_ tally: Tally) -> Int {
    return numbers.map { (n: Int) -> Int in tally.largest = max(tally.largest, n); return n }
        .filter { $0 < tally.largest }.count
}
print(belowLargest(Tally()))

// An earlier step reads what a later one writes.
func offsetByStart() -> Int {
    var offset = 1
    [1, 2, 3].map { $0 + offset }.forEach { offset += $0 }
    return offset
}
print(offsetByStart())

// The argument of a later step is made after the earlier steps have run.
func startsFromCount() -> Int {
    var calls = 0
    return numbers.map { (n: Int) -> Int in calls += 1; return n }.reduce(calls, +)
}
print(startsFromCount())

// A step that throws comes after the whole of the step before it.
struct TooLarge: Error {}
func countBeforeThrow() -> Int {
    var calls = 0
    _ = try? numbers.map { (n: Int) -> Int in calls += 1; return n }.map { (n: Int) -> Int in
        if n > 20 { throw TooLarge() }
        return n
    }
    return calls
}
print(countBeforeThrow())

// Objects made by one step are all alive during the next.
var alive = 0
final class Token {
    init() { alive += 1 }
    deinit { alive -= 1 }
}
print([1, 2, 3].map { _ in Token() }.map { _ in alive }, alive)
