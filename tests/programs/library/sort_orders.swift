// Sorting by tie-breaking, throwing and contradictory comparisons, at lengths that make uneven merges.

final class Box {
    let value: Int
    init(_ value: Int) { self.value = value }
}

struct Stop: Error {}
enum Order { case before, same, after }

var state = 1
func next(_ bound: Int) -> Int {
    state = state * 48271 % 2_147_483_647
    return state % bound
}

func order(_ a: Int, _ b: Int) -> Order { a < b ? .before : a > b ? .after : .same }
func digest(_ values: [Int]) -> Int { values.reduce(0) { ($0 * 31 + $1) % 1_000_003 } }

for count in [2, 63, 64, 65, 71, 129, 500, 1001] {
    let rows = (0..<count).map { (id: $0, x: next(5), y: Double(next(9)), divisor: next(4)) }
    let byTuple = rows.sorted { ($0.x, $1.y) < ($1.x, $0.y) }
    let byCases = rows.sorted {
        let first = order($0.x / 2, $1.x / 2)
        return (first == .same ? order($1.divisor, $0.divisor) : first) == .before
    }
    let guarded = rows.sorted {
        $0.divisor == 0 || $1.divisor == 0 ? $0.divisor > $1.divisor : $0.x / $0.divisor < $1.x / $1.divisor
    }
    let lopsided = (byTuple + [rows[0]]).sorted { $0.x < $1.x }
    print([byTuple, byCases, guarded, lopsided].map { digest($0.map(\.id)) })

    let saved = state
    var boxes = (0..<count).map(Box.init)
    boxes.sort { _, _ in next(2) == 0 }
    var patience = count * 4
    try? boxes.sort {
        patience -= 1
        if patience == 0 { throw Stop() }
        return $0.value < $1.value
    }
    print(boxes.map(\.value).sorted() == Array(0..<count), rows.map(\.x).sorted(by: <=) == byTuple.map(\.x))
    state = saved
}

print([2.5, -1, .nan, 0, -3, .infinity].sorted(), [0, -0.0, -1, 0, -0.0].sorted(), "bé🙂e\u{301}a\r\nz".sorted())
for extra in [-Double.infinity, -0.0] {
    let reals = (0..<300).map { _ in Double(next(200) - 100) / 8 } + [extra, 0, 1e300, 5e-324]
    print(reals.sorted().description == reals.sorted { $0 < $1 }.description)
}
for extra in ["█", "e\u{301}é"] {
    let letters = String(repeating: "sphinx of black quartz" + extra, count: 5)
    print(Array(String(letters.sorted()).utf8) == Array(String(letters.sorted { $0 < $1 }).utf8))
}

print(Array(stride(from: Int.max - 3, through: Int.max, by: 3)), Array(stride(from: Int.min + 1, to: Int.min, by: -5)))
print(Array(stride(from: UInt8(250), through: 255, by: 5)), Array(stride(from: Int8(127), through: -128, by: -255)))
print(Array(stride(from: 0.5, through: -1, by: -0.5)), Array(stride(from: 3, to: 3, by: 1)))
