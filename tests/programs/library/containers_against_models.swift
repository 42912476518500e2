// Checks dictionaries, sets, slices, sorting and string edits against plain arrays, over many random operations.
var state = 1
func next(_ bound: Int) -> Int {
    state = state * 48271 % 2_147_483_647
    return state % bound
}
func name(_ key: Int) -> String { String(repeating: "k", count: key % 20) + String(key) }

func checkTables(keys: Int) -> Bool {
    var model = [Int?](repeating: nil, count: keys), table: [String: [Int]] = [:], set = Set<Int>()
    for step in 0..<keys * 12 {
        let key = next(keys), snapshot = step % 97 == 0 ? table : [:], snapshotCount = snapshot.count
        switch next(5) {
        case 0: table[name(key)] = [step]; model[key] = step; set.insert(key << 20)
        case 1: table[name(key), default: [0]][0] += 1; model[key] = (model[key] ?? 0) + 1; set.insert(key << 20)
        case 2: table[name(key)]?[0] += 2; model[key]? += 2
        case 3: table[name(key)] = nil; model[key] = nil; set.remove(key << 20)
        default: if table[name(key)]?[0] != model[key] || set.contains(key << 20) != (model[key] != nil) { return false }
        }
        if snapshot.count != snapshotCount { return false }
    }
    return table.values.map { $0[0] }.sorted() == model.compactMap { $0 }.sorted() && set.count == table.count
}
print([1, 7, 60, 900].map { checkTables(keys: $0) })

func checkSorts(count: Int, spread: Int) -> Bool {
    let values = (0..<count).map { _ in (next(spread) - spread / 2) &* 4_000_000_007 }
    let sorted = values.sorted(), tagged = values.enumerated().sorted { $0.element < $1.element }
    let names = values.map { name(abs($0 % 1000)) }.sorted()
    return tagged.map(\.element) == sorted && zip(names, names.dropFirst()).allSatisfy { $0 <= $1 }
        && zip(tagged, tagged.dropFirst()).allSatisfy { ($0.element, $0.offset) < ($1.element, $1.offset) }
}
print([0, 1, 2, 25, 63, 64, 65, 1000].map { checkSorts(count: $0, spread: 9) && checkSorts(count: $0, spread: 2_000_000_000) })
print([(1, "a"), (0, "b"), (1, "c"), (0, "d"), (1, "e")].sorted { $0.0 <= $1.0 }.map { $0.1 })

struct Stop: Error {}
var words = (0..<200).map { name($0 * 37 % 200) }, comparisons = 0
let before = words.sorted()
try? words.sort { comparisons += 1; if comparisons == 700 { throw Stop() }; return $0 < $1 }
print(words.sorted() == before)

func checkEdits() -> Bool {
    let pieces = ["", "a", "bc", "é", "0123456789abcdefg", "\u{1F600}", "\r\n"]
    var text = "", model: [Character] = [], window: ArraySlice<Character> = []
    for _ in 0..<1500 {
        let low = next(model.count + 1), high = min(model.count, low + next(12)), piece = pieces[next(pieces.count)]
        text.replaceSubrange(text.index(text.startIndex, offsetBy: low)..<text.index(text.startIndex, offsetBy: high), with: piece)
        model.replaceSubrange(low..<high, with: piece)
        window.replaceSubrange(window.startIndex + low..<window.startIndex + high, with: piece)
        if let first = window.popFirst() { window.append(first); model.append(model.removeFirst()); text.append(text.removeFirst()) }
        if text != String(model) || text.hashValue != String(model).hashValue || Array(window) != model { return false }
    }
    return true
}
print(checkEdits())
