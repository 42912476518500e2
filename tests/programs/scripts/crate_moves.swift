// Parses a drawing of stacks and a list of moves.
import Foundation

var input: [String] = []
while let line = readLine(strippingNewline: true) { input.append(line) }
let sections = input.joined(separator: "\n").components(separatedBy: "\n\n")
let drawing = sections[0].split(separator: "\n").map(Array.init)

func parseStacks() -> [[Character]] {
    let count = drawing.last!.compactMap(\.wholeNumberValue).max() ?? 0
    var stacks = Array(repeating: [Character](), count: count)
    for row in drawing.dropLast().reversed() {
        for (i, column) in stride(from: 1, to: row.count, by: 4).enumerated() where row[column].isLetter {
            stacks[i].append(row[column])
        }
    }
    return stacks
}

struct Move {
    let count, from, to: Int
    init?<S: StringProtocol>(_ line: S) {
        let numbers = line.split(separator: " ").compactMap { Int($0) }
        guard numbers.count == 3 else { return nil }
        (count, from, to) = (numbers[0], numbers[1] - 1, numbers[2] - 1)
    }
}
let moves = sections[1].components(separatedBy: .newlines).compactMap(Move.init)

func run(keepingOrder: Bool) -> String {
    var stacks = parseStacks()
    for move in moves {
        let lifted = stacks[move.from].suffix(move.count)
        stacks[move.from].removeLast(move.count)
        stacks[move.to] += keepingOrder ? Array(lifted) : lifted.reversed()
    }
    return String(stacks.compactMap(\.last))
}

print("Part 1: \(run(keepingOrder: false))")
print("Part 2: \(run(keepingOrder: true))")

let signal = "nznrnfrfntjfmvfwmzdfjlvtqnbhcprsg"
for size in [4, 14] {
    let found = signal.indices.first { Set(signal[$0...].prefix(size)).count == size }!
    print(signal.distance(from: signal.startIndex, to: found) + size)
}
let priorities = Dictionary(uniqueKeysWithValues: zip("abcdefghijklmnopqrstuvwxyz", 1...))
let sack = "vjrwpwtwjgwrhcsfmmffhfp"
print(Set(sack.prefix(sack.count / 2)).intersection(sack.suffix(sack.count / 2)).map { priorities[$0]! }.reduce(0, +))
