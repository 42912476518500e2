// Loops that write arrays which are shared before, during or after them, and literals that are never made.

final class Sheet {
    var rows: [[Int]]
    var saved: [[Int]] = []
    init(_ rows: [[Int]]) { self.rows = rows }

    @inline(never) func save() { saved.append(rows[0]) }

    @inline(never) func fill(row: Int, upTo end: Int) {
        for column in 0..<end { rows[row + 1][column] += column + 1 }
    }

    @inline(never) func fillAndSave() {
        for column in 0..<3 {
            rows[0][column] = 7
            save()
        }
    }

    @inline(never) func fillAndSpread() {
        for column in 0..<3 {
            rows[0][column] = column + 20
            rows[column] = rows[0]
        }
    }

    @inline(never) func fillAndSnapshot() -> [[[Int]]] {
        var snapshots: [[[Int]]] = []
        for column in 0..<2 {
            rows[1][column] = -1
            snapshots.append(rows)
        }
        return snapshots
    }
}

@inline(never) func alternate(_ front: inout [Int], _ back: inout [Int]) {
    for index in front.indices {
        front[index] += 10
        swap(&front, &back)
    }
}

@inline(never) func restart(_ original: [Int]) -> [Int] {
    var work = original
    for index in original.indices {
        work[index] = 0
        if index == 1 { work = original }
    }
    return work
}

@inline(never) func history(_ start: [Int], steps: Int) -> [[Int]] {
    var work = start
    var states: [[Int]] = []
    for step in 0..<steps {
        for index in 0..<step { work[index] *= 2 }
        work[2] += 1
        states.append(work)
    }
    return states
}

@inline(never) func around(_ middle: [String], _ edge: String) -> [String] {
    [edge, edge + "!"] + middle + [edge]
}

@inline(never) func grown(_ first: String, _ count: Int) -> Int {
    var words = [first, first + first]
    for _ in 0..<count { words.append(first) }
    var total = 0
    for word in words { total += word.count }
    return total + [count, total][1]
}

let blank = Array(repeating: [0, 0, 0], count: 3)
let sheet = Sheet(blank)
sheet.fill(row: 99, upTo: 0)
sheet.fill(row: Int.max, upTo: 0)
sheet.fill(row: 0, upTo: 3)
print(sheet.rows, blank)
sheet.fillAndSave()
sheet.fillAndSpread()
print(sheet.saved, sheet.rows)
print(sheet.fillAndSnapshot())

let numbers = [1, 2, 3, 4]
var front = numbers
var back = numbers
alternate(&front, &back)
print(front, back, restart(numbers), history(numbers, steps: 4), numbers)

let long = "a string that is too long to be stored in line"
print(around([], long), around(["b"], "a"), grown(long, 0), grown(long, 40))
