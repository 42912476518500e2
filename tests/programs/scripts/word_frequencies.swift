// Counts words, finds anagrams and wraps a paragraph.
import Foundation

var text = ""
while let line = readLine() { text += line + "\n" }

let words = text.lowercased()
    .components(separatedBy: CharacterSet.letters.inverted)
    .filter { !$0.isEmpty }
var counts: [String: Int] = [:]
for word in words { counts[word, default: 0] += 1 }

let ranked = counts.sorted { $0.value != $1.value ? $0.value > $1.value : $0.key < $1.key }
for (rank, (word, count)) in ranked.prefix(5).enumerated() {
    let bar = String(repeating: "#", count: count)
    print("\(rank + 1). \(word.padding(toLength: 8, withPad: " ", startingAt: 0))\(bar)")
}

let anagrams = Dictionary(grouping: Set(words), by: { String($0.sorted()) })
    .values.filter { $0.count > 1 }.map { $0.sorted() }.sorted { $0[0] < $1[0] }
print(anagrams)

let byLength = counts.keys.reduce(into: [Int: Int]()) { $0[$1.count, default: 0] += 1 }
print(byLength.sorted(by: <).map { "\($0):\($1)" }.joined(separator: " "))
let average = Double(words.map(\.count).reduce(0, +)) / Double(words.count)
print(String(format: "%d words, %.2f letters each", words.count, average))

func wrap(_ text: String, width: Int) -> [String] {
    var lines = [""]
    for word in text.split(whereSeparator: \.isWhitespace) {
        if lines[lines.count - 1].isEmpty {
            lines[lines.count - 1] = String(word)
        } else if lines.last!.count + 1 + word.count <= width {
            lines[lines.endIndex - 1] += " " + word
        } else {
            lines.append(String(word))
        }
    }
    return lines
}
wrap(text, width: 28).forEach { print("|\($0)") }
print(words.prefix(4).map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " "), words[1].capitalized)
