// An element is copied, changed and put back, while others may look at it or the change may be abandoned.

struct Refusal: Error {}
struct Record { var name: String; var marks: [Int] }

@inline(never) func checked(_ value: Int) throws -> Int {
    if value < 0 { throw Refusal() }
    return value
}

@inline(never) func adding(_ list: [Int], _ value: Int) -> [Int] {
    var longer = list
    longer.append(value)
    return longer
}

final class Ledger {
    var rows: [[Int]] = [[1], [2]]
    var records = [Record(name: "first", marks: [1])]
    var index: [String: [Int]] = ["a": [1]]

    @inline(never) func total() -> Int { rows[0].count + index["a"]!.count }

    @inline(never) func plain(_ row: Int, _ key: String) {
        rows[row] = adding(rows[row], 3)
        records[0].marks = records[0].marks + [row]
        var list = index[key] ?? []
        list.append(row)
        index[key] = list
    }

    @inline(never) func watched(_ row: Int) {
        var copy = rows[row]
        copy.append(0)
        copy.append(total())
        rows[row] = copy
        var list = index["a", default: []]
        list.append(0)
        list.append(total())
        index["a"] = list
    }

    @inline(never) func abandoned(_ row: Int, _ value: Int) throws {
        var list = index["a"]!
        list.append(value)
        if value != 0 { index["a"] = list }
        var copy = rows[row]
        copy.append(7)
        copy.append(try checked(value))
        rows[row] = copy
    }

    @inline(never) func moved(_ from: String, _ to: String) {
        var list = index[from]!
        list.append(9)
        index[to] = list
    }
}

@inline(never) func local(_ start: [[Int]], _ i: Int, _ j: Int) -> [[[Int]]] {
    var grid = start
    let old = grid[i]
    var row = old
    for step in 0..<2 { row.append(step) }
    grid[i] = row
    let middle = grid
    var other = grid[j]
    other.append(5)
    other += grid[i]
    grid[j] = other
    return [[old], middle, grid]
}

let ledger = Ledger()
let (rows, records, index) = (ledger.rows, ledger.records, ledger.index)
ledger.plain(0, "a")
ledger.plain(1, "b")
ledger.watched(0)
for value in [-1, 0, 4] { try? ledger.abandoned(1, value) }
ledger.moved("b", "c")
print(ledger.rows, ledger.records, ledger.index.sorted { $0.key < $1.key }.map { $0.value })
print(rows, records, index)
print(local(rows, 0, 0), local(rows, 0, 1))
