// A trie for completion, and edit distance for suggestions.
final class Trie {
    private var children: [Character: Trie] = [:]
    private var isWord = false

    func insert<S: Sequence>(_ word: S) where S.Element == Character {
        var node = self
        for c in word {
            if node.children[c] == nil { node.children[c] = Trie() }
            node = node.children[c]!
        }
        node.isWord = true
    }

    func find(_ prefix: Substring) -> Trie? {
        guard let first = prefix.first else { return self }
        return children[first]?.find(prefix.dropFirst())
    }

    func words(prefix: String) -> [String] {
        (isWord ? [prefix] : []) + children.sorted { $0.key < $1.key }.flatMap { $1.words(prefix: prefix + String($0)) }
    }

    var size: Int { children.values.reduce(1) { $0 + $1.size } }
}

func levenshtein(_ a: String, _ b: String) -> Int {
    var row = [Int](0...b.count)
    for (i, x) in a.enumerated() {
        var next = [i + 1]
        for (j, y) in b.enumerated() { next.append(x == y ? row[j] : 1 + min(row[j], row[j + 1], next[j])) }
        row = next
    }
    return row.last!
}

func commonPrefix(_ words: [String]) -> String {
    guard var prefix = words.first else { return "" }
    for word in words.dropFirst() { prefix = String(zip(prefix, word).prefix(while: { $0 == $1 }).map(\.0)) }
    return prefix
}

let dictionary = """
    car card care careful cart cat \
    café dog dot dove
    do done naïve
    """.split { $0 == " " || $0.isNewline }.map(String.init)
let trie = Trie()
dictionary.forEach(trie.insert)
print(trie.size)
for prefix in ["car", "caf", "do", "x"] {
    let found = trie.find(prefix[...])?.words(prefix: prefix) ?? []
    print(prefix, found, commonPrefix(found).debugDescription)
}
for typo in ["cafe", "carful", "dvoe", "naive"] {
    let scored = dictionary.map { (word: $0, distance: levenshtein(typo, $0)) }
    let best = scored.map(\.distance).min()!
    print(typo, "->", scored.filter { $0.distance == best }.map(\.word), best)
}
