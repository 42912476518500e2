// Uses every operation on sequences, arrays, ranges, dictionaries and sets that a survey of public scripts found.
var items = [Int]()
items.append(5)
items.append(contentsOf: [3, 8])
items += [1, 9, 2]
items += 10...11
items.insert(7, at: 1)
items[0] = 6
print(items, items.count, items.isEmpty, items.first!, items.last!, items.indices, items.startIndex, items.endIndex)
print(items.index(after: 0), items.index(before: 3), items + [0] == items, items[1..<3], items[2...].count, items[...][4])
print(items.remove(at: 2), items.removeLast(), items.removeFirst(), items.popLast()!, items.description)
items.swapAt(0, 1)
items[1...2] = [4, 4, 4]
print(items, Array(repeating: "x", count: 2), Array(repeatElement(0, count: 3)), Array(1...3), items[..<2] + items[3...])
print(items.map { $0 * 2 }, items.filter { $0 > 3 }, items.reduce(0, +), items.reduce(into: []) { $0.append(-$1) })
print(items.compactMap { $0 > 4 ? "\($0)" : nil }, items.flatMap { [$0, 0] }, Array([[1], [], [2, 3]].joined()))
print(items.sorted(), items.sorted(by: >), Array(items.reversed()), items.min()!, items.max()!)
print(items.min { $0 % 3 < $1 % 3 }!, items.max { $0 % 3 < $1 % 3 }!, items.contains(4), items.contains { $0 > 99 })
print(items.allSatisfy { $0 > 0 }, items.first { $0 > 4 }!, items.firstIndex(of: 4)!, items.lastIndex(of: 4)!)
print(items.firstIndex { $0 > 4 }!, items.index { $0 == 2 }!, items.starts(with: [1, 4]), items.split(separator: 4))
print(items.dropFirst(), items.dropLast(2), items.prefix(2), items.suffix(2), items.prefix { $0 < 9 })
for (offset, pair) in zip(items, "abc").enumerated() { print(offset, pair) }
items.forEach { print($0, terminator: " ") }
items.sort()
items.sort { $0 > $1 }
items.removeAll { $0 == 4 }
items.removeFirst(1)
var queue = items[...]
print(queue.popFirst()!, queue, Array(items.lazy.map { $0 + 1 }.map { $0 * 2 }.filter { $0 > 4 }))
items.removeAll(keepingCapacity: true)

func walk<C: BidirectionalCollection>(_ c: C) -> [C.Element] {
    var low = c.startIndex, high = c.endIndex
    c.formIndex(after: &low)
    c.formIndex(before: &high)
    print(c.count, c.indices.count, Array(c[low..<high]), Array(c.dropLast()))
    return [c[low], c[high]]
}
print(items, walk([1, 2, 3, 4]), walk("wxyz"))

func clear<C: MutableCollection>(_ c: inout C) where C.Element == Int { c[c.startIndex] = 0 }
var pair = [1, 2]
clear(&pair)

var counter = 0
func naturals() -> AnyIterator<Int> {
    counter = 0
    return AnyIterator { counter += 1; return counter <= 5 ? counter : nil }
}
print(pair, Array(naturals().prefix(2)), Array(naturals().dropFirst(3)), naturals().dropLast(3), naturals().reversed())
print(naturals().map { $0 * $0 }, naturals().filter { $0 % 2 == 0 })

let closed = 2...6
print(closed.lowerBound, closed.upperBound, closed.contains(6), (2..<6).contains(6), closed.overlaps(6...9), closed ~= 1)

var ages = [String: Int]()
ages["ada"] = 36
ages["bob", default: 0] += 7
ages["cy"] = 1
print(ages["ada"]!, ages["zed"] as Any, ages.removeValue(forKey: "cy")!, ages.count, ages.keys.sorted(), ages.values.sorted())
print(ages.filter { $0.value > 10 }, Dictionary([(1, 1), (1, 2)], uniquingKeysWith: +), Dictionary(uniqueKeysWithValues: [(1, "a")]))

struct Cell: Hashable {
    let x: Int, note: String
    static func == (a: Cell, b: Cell) -> Bool { a.x == b.x }
    func hash(into hasher: inout Hasher) { hasher.combine(x) }
}
var cells = Set<Cell>()
print(cells.isEmpty, cells.insert(Cell(x: 1, note: "a")).inserted, cells.insert(Cell(x: 1, note: "b")).memberAfterInsert)
var odd = Set([1, 3, 5])
odd.formUnion([7])
print(odd.remove(1)!, odd.count, odd.contains(3), odd.intersection([3, 4]), odd.subtracting([3, 5]), odd.filter { $0 > 6 })
print(odd.union([2]).sorted(), Set("hello").count, "a".hashValue == "a".hashValue)
