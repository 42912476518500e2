func queens(_ n: Int, found: ([Int]) throws -> Void) rethrows {
    var columns = [Int]()
    func safe(_ column: Int) -> Bool {
        for (row, other) in columns.enumerated() where other == column || abs(other - column) == columns.count - row { return false }
        return true
    }
    func place() throws {
        guard columns.count < n else { return try found(columns) }
        for column in 0 ..< n where safe(column) {
            columns.append(column); defer { columns.removeLast() }
            try place()
        }
    }
    try place()
}
struct Enough: Error { var board: [Int] }
var counts: [Int] = []
for n in 1...7 { var total = 0; queens(n) { _ in total += 1 }; counts += [total] }
print(counts)
do { try queens(6) { throw Enough(board: $0) } } catch let stop as Enough {
    for column in stop.board { print((0..<6).map { $0 == column ? "Q" : "." }.joined(separator: " ")) }
}
