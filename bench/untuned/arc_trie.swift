// A trie of class instances: words are inserted, looked up and counted by prefix.

final class Trie {
    var children: [Trie?] = Array(repeating: nil, count: 6)
    var endings = 0

    func insert(_ word: [Int]) {
        var node = self
        for letter in word {
            if let next = node.children[letter] {
                node = next
            } else {
                let next = Trie()
                node.children[letter] = next
                node = next
            }
        }
        node.endings += 1
    }

    func find(_ prefix: [Int]) -> Trie? {
        var node: Trie? = self
        for letter in prefix { node = node?.children[letter] }
        return node
    }

    var total: Int {
        var sum = endings
        for case let child? in children { sum += child.total }
        return sum
    }
}

func run(_ rounds: Int) {
    var seed = 15
    func word(_ length: Int) -> [Int] {
        (0..<length).map { _ in
            seed = seed * 48271 % 2_147_483_647
            return seed % 6
        }
    }
    let words = (0..<3000).map { word(4 + $0 % 5) }
    let prefixes = (0..<1500).map { word(3 + $0 % 3) }
    var found = 0
    for round in 0..<rounds {
        let trie = Trie()
        for index in words.indices where (index + round) % 7 != 0 { trie.insert(words[index]) }
        for prefix in prefixes { found += trie.find(prefix)?.total ?? 0 }
    }
    print("found \(found)")
}

run(CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200)
