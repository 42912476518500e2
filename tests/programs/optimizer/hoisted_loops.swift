// Loops from which checks, loads and tests of uniqueness are moved, in the cases where that would go wrong.
@inline(never) func opaque(_ value: Int) -> Int { return value }

// A loop that never turns checks nothing, and neither does a branch that is never taken.
@inline(never) func idle(_ values: inout [Int], _ turns: Int, _ far: Int) -> Int {
    var sum = 0
    for i in 0..<turns { sum += values[far] + values[i + far] + 10 / turns }
    for i in 0..<3 where i > far { values[far + i] = Int.max + far }
    for i in 0..<far {
        if i == values.count { break }
        sum += values[i]
    }
    return sum
}
var three = [1, 2, 3]
print(idle(&three, opaque(0), opaque(100)), three)

// A row that is read as it is written, and rows that start as one buffer.
@inline(never) func accumulate(_ grid: inout [[Int]], _ from: Int, _ to: Int) {
    for j in 1..<grid[0].count { grid[to][j] = grid[from][j - 1] + grid[from][0] + grid[from][1] }
}
var grid = Array(repeating: [1, 1, 1, 1], count: 3)
let before = grid
accumulate(&grid, opaque(1), opaque(1))
accumulate(&grid, opaque(1), opaque(2))
print(grid, before)

// A copy that is taken in the loop keeps its elements.
@inline(never) func snapshots(_ count: Int) -> [[Int]] {
    var values = [Int](repeating: 0, count: count)
    var history = Array(repeating: values, count: count)
    for i in 0..<count {
        values[i] = i + 1
        history[i] = values
    }
    return history
}
print(snapshots(opaque(3)))

// The source of a copy stays as it was, and two arrays that trade places stay apart.
@inline(never) func shifted(_ source: [Int]) -> ([Int], [Int], [Int]) {
    var values = source, other = source
    for i in 1..<source.count { values[i] = source[i - 1] + values[0] }
    for i in 0..<source.count {
        values[i] += other[0]
        swap(&values, &other)
    }
    return (source, values, other)
}
print(shifted([opaque(1), 2, 3, 4]))

// Two objects may be one, and an array may grow to hold the index that is read.
final class Tally {
    var counts = [1, 1, 1]
    var limit = 3
}
@inline(never) func merge(_ into: Tally, _ from: Tally) {
    for i in 0..<3 { into.counts[i] += from.counts[0] + from.limit }
    var i = 0
    while i < from.limit {
        into.limit -= 1
        i += 1
    }
}
let tally = Tally()
let kept = tally.counts
merge(tally, tally)
merge(tally, Tally())
print(tally.counts, tally.limit, kept)

@inline(never) func grow(_ values: inout [Int], _ index: Int) -> Int {
    var sum = 0
    for i in 0..<6 {
        values.append(i)
        sum += values[index]
        values[index] += 1
    }
    return sum
}
var growing: [Int] = []
print(grow(&growing, opaque(0)), growing)

// Counters that go down, reach their bound, or start past it.
@inline(never) func walks(_ values: [Int], _ low: Int, _ high: Int) -> [Int] {
    var sums = [0, 0, 0, 0, 0]
    for i in (low..<high).reversed() { sums[0] += values[high - i] }
    for i in low...high { sums[1] += values[2 * i - 2] }
    var i = high
    while i >= low {
        sums[2] += values[i * -1 + 4]
        i -= 1
    }
    i = 4
    repeat {
        sums[3] += values[i]
        i += 1
    } while i < low
    for i in low..<high {
        if i == 2 { continue }
        sums[4] += values[i + 3]
    }
    return sums
}
print(walks([1, 10, 100, 1000, 10000], opaque(1), opaque(3)))

// The last index is one too far.
@inline(never) func overrun(_ values: inout [Int]) {
    for i in 0..<values.count {
        values[i] = values[i + 1] // trap: Index out of range
    }
}
overrun(&three)
