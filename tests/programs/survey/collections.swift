// The operations on collections that a survey of public scripts found. `uses:` names rows of rows.tsv.
var list = [Int]()  // uses: Array.init()
list.append(3); list.append(contentsOf: [1, 4])  // uses: Array.append(_:); Array.append(contentsOf:)
list += [1, 5, 9, 2, 6, 5, 3] + Array(repeating: 8, count: 2)  // uses: Array operator +=; Array operator +; Array.init(repeating:count:)
list.insert(7, at: 1)  // uses: Array.insert(_:at:)
print(list[0], list[1...2], list.count)  // uses: Array.subscript(_:); Array.subscript(range); Array.count
print(list.startIndex, list.endIndex, list.indices)  // uses: Array.startIndex; Array.endIndex; RandomAccessCollection.indices
print(list.index(after: 0), list.index(before: 1))  // uses: Array.index(after:); Array.index(before:)
print(list.description, list == [], list[2..<5].count)  // uses: Array.description; Array operator ==; ArraySlice.count
print(list[...][3], list.filter { $0 > 5 })  // uses: UnboundedRange_ operator ...; ArraySlice.subscript(_:); _ArrayProtocol.filter(_:)

func read<S: Sequence<Int>>(_ s: S) {
    s.forEach { print($0, terminator: " ") }  // uses: Sequence.forEach(_:)
    print(s.map { -$0 }, s.filter { $0 > 4 })  // uses: Sequence.map(_:); Sequence.filter(_:)
    print(s.compactMap { $0 > 7 ? $0 : nil }, s.flatMap { 7..<max($0, 7) })  // uses: Sequence.compactMap(_:); Sequence.flatMap(_:)
    print(s.reduce(0, +), s.reduce(into: 1) { $0 ^= $1 })  // uses: Sequence.reduce(_:_:); Sequence.reduce(into:_:)
    print(s.sorted(), s.sorted(by: >), s.reversed())  // uses: Sequence.sorted(); Sequence.sorted(by:); Sequence.reversed()
    print(s.contains(4), s.contains { $0 < 0 })  // uses: Sequence.contains(_:); Sequence.contains(where:)
    print(s.allSatisfy { $0 > 0 }, s.first { $0 > 7 }!)  // uses: Sequence.allSatisfy(_:); Sequence.first(where:)
    print(s.min()!, s.max()!, s.min(by: >)!, s.max(by: >)!)  // uses: Sequence.min(); Sequence.max(); Sequence.min(by:); Sequence.max(by:)
    print(Array(s.prefix(2)), s.starts(with: [3]))  // uses: Array.init(_:) from Sequence; Sequence.prefix(_:); Sequence.starts(with:)
    print(Array(s.dropFirst(9)), s.dropLast(9))  // uses: Sequence.dropFirst(_:); Sequence.dropLast(_:)
    print(Array(zip(s.enumerated(), "ab")))  // uses: zip(_:_:); Sequence.enumerated()
    let doubled = s.lazy.map { $0 * 2 }  // uses: Sequence.lazy; LazySequenceProtocol.map(_:)
    print(Array(doubled.map { $0 + 1 }.filter { $0 > 15 }))  // uses: LazyMapSequence.map(_:); LazySequenceProtocol.filter(_:)
}

func slice<C: Collection<Int>>(_ c: C) {
    var i = c.startIndex
    c.formIndex(after: &i)  // uses: Collection.formIndex(after:)
    print(c[i], c[i..<c.endIndex])  // uses: Collection.subscript(_:); Collection.subscript(range); Collection.endIndex
    print(c.count, c.isEmpty, c.first!)  // uses: Collection.count; Collection.isEmpty; Collection.first
    print(c.indices, c.map { $0 % 2 })  // uses: Collection.indices; Collection.map(_:)
    print(c.prefix(2), c.prefix { $0 > 1 })  // uses: Collection.prefix(_:); Collection.prefix(while:)
    print(c.dropFirst(10), c.dropLast(10))  // uses: Collection.dropFirst(_:); Collection.dropLast(_:)
    print(c.firstIndex(of: 5)!, c.firstIndex { $0 > 8 }!)  // uses: Collection.firstIndex(of:); Collection.firstIndex(where:)
    print(c.index { $0 == 4 }!)  // uses: Collection.index(where:)
    print(c.split(separator: 1))  // uses: Collection.split(separator:maxSplits:omittingEmptySubsequences:)
    print(c.split(separator: [5, 9]))  // uses: Collection.split(separator:maxSplits:omittingEmptySubsequences:) [_StringProcessing]
    var rest = c[...]
    print(rest.popFirst()!, rest.count)  // uses: Collection.popFirst()
}

func goBack<C: BidirectionalCollection<Int>>(_ c: C) {
    var i = c.endIndex
    c.formIndex(before: &i)  // uses: BidirectionalCollection.formIndex(before:)
    print(c[i], c.startIndex)  // uses: BidirectionalCollection.subscript(_:); BidirectionalCollection.startIndex
    print(c.last!, c.lastIndex(of: 5)!)  // uses: BidirectionalCollection.last; BidirectionalCollection.lastIndex(of:)
    print(c.suffix(2), c.dropLast(11))  // uses: BidirectionalCollection.suffix(_:); BidirectionalCollection.dropLast(_:)
    print(Array(c.reversed()))  // uses: BidirectionalCollection.reversed()
}

func reorder<C: MutableCollection<Int> & RandomAccessCollection>(_ c: inout C) {
    c.sort(by: >)  // uses: MutableCollection.sort(by:)
    c[c.startIndex] += 1  // uses: MutableCollection.subscript(_:)
    c[c.index(c.startIndex, offsetBy: 5)...].sort()  // uses: MutableCollection.subscript(range); MutableCollection.sort()
    c.swapAt(c.startIndex, c.index(before: c.endIndex))  // uses: MutableCollection.swapAt(_:_:)
}

func resize<C: RangeReplaceableCollection<Int> & BidirectionalCollection>(_ c: inout C) {
    print(c.removeFirst(), c.removeLast())  // uses: RangeReplaceableCollection.removeFirst(); RangeReplaceableCollection.removeLast()
    c.removeFirst(2)  // uses: RangeReplaceableCollection.removeFirst(_:)
    c.removeAll { $0 == 1 }  // uses: RangeReplaceableCollection.removeAll(where:)
    c += repeatElement(0, count: 2)  // uses: RangeReplaceableCollection operator +=; repeatElement(_:count:)
    print(c.popLast()!, c + [1])  // uses: RangeReplaceableCollection.popLast(); RangeReplaceableCollection operator +
    print(c.filter { $0 > 3 })  // uses: RangeReplaceableCollection.filter(_:)
}

read(list)
slice(list)
goBack(list)
reorder(&list)
resize(&list)
print(list.remove(at: 1), Array([list, [1]].joined()))  // uses: Array.remove(at:); Sequence.joined()
list.removeAll(keepingCapacity: true)  // uses: Array.removeAll(keepingCapacity:)
print(Array(AnyIterator { list.popLast() }))  // uses: AnyIterator.init(_:)

let range = 2...6
print(range.lowerBound, range.upperBound, range ~= 7)  // uses: ClosedRange.lowerBound; ClosedRange.upperBound; RangeExpression operator ~=
print(range.contains(6), (2..<6).contains(6), range.overlaps(6...9))  // uses: ClosedRange.contains(_:); Range.contains(_:); ClosedRange.overlaps(_:)
print(Array(stride(from: 0, to: 4, by: 2)), Array(stride(from: 4, through: 0, by: -2)))  // uses: stride(from:to:by:); stride(from:through:by:)

var table = [String: Int]()  // uses: Dictionary.init()
table["a"] = 1; table["b", default: 1] += 1  // uses: Dictionary.subscript(_:); Dictionary.subscript(_:default:)
print(table.count, table.keys.sorted(), table.values.sorted())  // uses: Dictionary.count; Dictionary.keys; Dictionary.values
print(table.filter { $1 > 1 }, table.removeValue(forKey: "a")!)  // uses: Dictionary.filter(_:); Dictionary.removeValue(forKey:)
print(Dictionary(uniqueKeysWithValues: [(1, 2)]))  // uses: Dictionary.init(uniqueKeysWithValues:)
print(Dictionary([(1, 2), (1, 3)], uniquingKeysWith: +))  // uses: Dictionary.init(_:uniquingKeysWith:)

var set = Set<Int>()  // uses: Set.init()
set.insert(1); set.formUnion(Set(range)); set.remove(3)  // uses: Set.insert(_:); Set.formUnion(_:); Set.init(_:) from Sequence; Set.remove(_:)
print(set.count, set.isEmpty, set.contains(3))  // uses: Set.count; Set.isEmpty; Set.contains(_:)
print(set.union([0]).sorted(), set.intersection([1, 3]))  // uses: Set.union(_:); Set.intersection(_:)
print(set.subtracting(range), set.filter { $0 > 5 }, Set("aa"))  // uses: Set.subtracting(_:); Set.filter(_:); Set.init(_:) from String

var first = Hasher(), second = Hasher()
first.combine(set); second.combine(Set(set.reversed()))  // uses: Hasher.combine(_:)
print(first.finalize() == second.finalize())
