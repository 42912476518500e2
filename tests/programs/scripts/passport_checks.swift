// Validates records of key:value pairs, and plays bingo.
import Foundation

let input = AnySequence { AnyIterator { readLine() } }.joined(separator: "\n")
let passports: [[String: String]] = input.components(separatedBy: "\n\n").map { block in
    let pairs = block.components(separatedBy: .whitespacesAndNewlines).map { $0.components(separatedBy: ":") }
    return pairs.reduce(into: [:]) { $0[$1[0]] = $1[1] }
}

func inRange(_ range: ClosedRange<Int>) -> (String) -> Bool { { Int($0).map(range.contains) ?? false } }
let rules: [String: (String) -> Bool] = [
    "byr": inRange(1920...2002),
    "hgt": { v in
        let number = String(v.dropLast(2))
        switch v.suffix(2) {
        case "cm": return inRange(150...193)(number)
        case "in": return inRange(59...76)(number)
        default: return false
        }
    },
    "hcl": { $0.count == 7 && $0.first == "#" && $0.dropFirst().allSatisfy { $0.isHexDigit } },
    "ecl": Set(["amb", "blu", "brn", "gry"]).contains,
    "pid": { $0.count == 9 && $0.unicodeScalars.allSatisfy(CharacterSet.decimalDigits.contains) },
]

let complete = passports.filter { Set($0.keys).isSuperset(of: rules.keys) }
print("complete:", complete.count)
for passport in passports {
    let bad = rules.filter { key, rule in !(passport[key].map(rule) ?? false) }.keys.sorted()
    print(bad.isEmpty ? "valid" : "invalid: \(bad)")
}

struct Card {
    var rows: [[Int]]
    var columns: [[Int]] { rows[0].indices.map { c in rows.map { $0[c] } } }
    func wins(_ drawn: Set<Int>) -> Bool { (rows + columns).contains(where: drawn.isSuperset(of:)) }
    func score(_ drawn: Set<Int>) -> Int { Set(rows.joined()).subtracting(drawn).reduce(0, +) }
}
var cards = ["22 13 17/8 2 23/21 9 14", "3 15 0/9 18 13/19 8 7", "14 21 17/10 16 15/18 8 23"].map {
    Card(rows: $0.split(separator: "/").map { $0.split(separator: " ").map { Int($0)! } })
}
var drawn = Set<Int>()
for number in "7,4,9,5,11,17,23,2,0,14,21,24,10,16,13".split(separator: ",").compactMap({ Int($0) }) {
    drawn.formUnion([number])
    let split = cards.partition { $0.wins(drawn) }
    for card in cards[split...] { print("bingo on", number, "scores", card.score(drawn) * number) }
    cards.removeSubrange(split...)
}
