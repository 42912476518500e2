// Permutations, subsets and windows as sequences.
struct Permutations<Element: Comparable>: Sequence {
    let items: [Element]
    func makeIterator() -> AnyIterator<[Element]> {
        var current: [Element]? = items.sorted()
        return AnyIterator {
            guard var a = current else { return nil }
            let result = a
            if let i = a.indices.dropLast().last(where: { a[$0] < a[$0 + 1] }) {
                a.swapAt(i, a.lastIndex { $0 > a[i] }!)
                a[(i + 1)...].reverse()
                current = a
            } else {
                current = nil
            }
            return result
        }
    }
}

extension Collection {
    func combinations(_ k: Int) -> [[Element]] {
        guard k > 0 else { return [[]] }
        guard let first else { return [] }
        return dropFirst().combinations(k - 1).map { [first] + $0 } + dropFirst().combinations(k)
    }
    func chunked(_ size: Int) -> [SubSequence] {
        var result: [SubSequence] = [], i = startIndex
        while i != endIndex {
            let j = index(i, offsetBy: size, limitedBy: endIndex) ?? endIndex
            result.append(self[i..<j])
            i = j
        }
        return result
    }
    subscript(safe i: Index) -> Element? { indices.contains(i) ? self[i] : nil }
}

extension Sequence {
    func scan<T>(_ start: T, _ f: (T, Element) -> T) -> [T] { reduce(into: [start]) { $0.append(f($0.last!, $1)) } }
    var pairs: Zip2Sequence<Self, DropFirstSequence<Self>> { zip(self, dropFirst()) }
}
extension Sequence where Element: Hashable {
    func uniqued() -> [Element] { var seen = Set<Element>(); return filter { seen.insert($0).inserted } }
}

print(Permutations(items: Array("aab")).map { String($0) })
print(String(Permutations(items: Array("0123456")).dropFirst(999).first { _ in true }!))
let distances = [[0, 464, 518, 90], [464, 0, 141, 300], [518, 141, 0, 77], [90, 300, 77, 0]]
let tours = Permutations(items: [0, 1, 2, 3]).map { $0.pairs.map { distances[$0][$1] }.reduce(0, +) }
print(tours.min()!, tours.max()!, tours.uniqued().count, tours.count(where: { $0 < 700 }))
print((1...4).combinations(2), "abcd".combinations(3).map { String($0) })
print("abcdefgh".chunked(3), Array(1...7).chunked(3), [1, 2][safe: 2] as Any, (1...5).scan(1, *))
let fibs = sequence(state: (0, 1)) { (s: inout (Int, Int)) -> Int? in defer { s = (s.1, s.0 + s.1) }; return s.0 }
print(fibs.prefix { $0 < 4_000_000 }.filter { $0 & 1 == 0 }.reduce(0, +))
print(Array((1...).lazy.map { $0 * $0 }.filter { $0 % 3 == 1 }.drop { $0 < 20 }.prefix(4)))
print(Array([[1, 2], [], [3]].joined()), Array(repeatElement("ab", count: 2).joined(separator: "-")), [1, 2, 3].starts(with: 1...2))
