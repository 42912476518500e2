// Reads quoted CSV and prints an aligned summary.
import Foundation

func fields(of line: String) -> [String] {
    var result: [String] = [], current = "", quoted = false
    var iterator = line.makeIterator()
    var previous: Character? = nil
    while let c = iterator.next() {
        switch c {
        case "\"":
            if !quoted && previous == "\"" { current.append(c) }
            quoted.toggle()
        case "," where !quoted:
            result.append(current)
            current.removeAll(keepingCapacity: true)
        default: current.append(c)
        }
        previous = c
    }
    return (result + [current]).map { $0.trimmingCharacters(in: .whitespaces) }
}

extension String {
    func leftPadded(to width: Int) -> String { String(repeating: " ", count: Swift.max(0, width - count)) + self }
}

extension Array where Element == Double {
    var mean: Double { reduce(0, +) / Double(count) }
    var median: Double {
        let s = sorted()
        return count.isMultiple(of: 2) ? (s[count / 2 - 1] + s[count / 2]) / 2 : s[count / 2]
    }
    var deviation: Double { sqrt(map { pow($0 - mean, 2) }.mean) }
}

guard let header = readLine().map(fields) else { exit(1) }
var rows: [[String: String]] = []
while let line = readLine() {
    if line.hasPrefix("#") || line.isEmpty { continue }
    rows.append(Dictionary(uniqueKeysWithValues: zip(header, fields(of: line))))
}

let groups = Dictionary(grouping: rows) { $0["region"] ?? "?" }
    .mapValues { $0.compactMap { row in row["amount"].flatMap(Double.init) } }
var table = [["region", "n", "mean", "median", "sd"]]
for (region, amounts) in groups.sorted(by: { $0.key < $1.key }) {
    table.append([region, "\(amounts.count)"] + [amounts.mean, amounts.median, amounts.deviation].map { String(format: "%.1f", $0) })
}
let widths = table[0].indices.map { i in table.map { $0[i].count }.max()! }
for row in table { print(zip(row, widths).map { $0.leftPadded(to: $1) }.joined(separator: " | ")) }
print(rows.compactMap { $0["customer"] }.filter { $0.contains(",") || $0.contains("\"") })
print(String(format: "%5d|%-5d|%05d|%x|%8.3e|%%", 42, 42, 42, 255, 12345.678))
