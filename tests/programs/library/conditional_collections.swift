// Views that are collections, or go backward, only when their base does.
print(Array([1,2,3].lazy.map { $0 }.suffix(1)), Array([1,2,3].lazy.map { $0 }.dropLast()))
print(Array([1,2,3].lazy.filter { $0 > 1 }.suffix(1)))
print(Array([1,2,3].lazy.dropLast()))
print(Array([[1],[2]].joined().suffix(1)))
print(Array("abc".indices.suffix(1)).count, Array("abc".indices.dropLast()).count)
print(Array("abc".reversed().dropLast().suffix(1)))

do {
    let j = [[1],[2]].joined()
    print(j[j.index(j.endIndex, offsetBy: -1)], j.distance(from: j.endIndex, to: j.startIndex))
}

struct W<B: Collection>: Collection {
    var b: B
    var startIndex: B.Index { b.startIndex }
    var endIndex: B.Index { b.endIndex }
    subscript(i: B.Index) -> B.Element { b[i] }
    func index(after i: B.Index) -> B.Index { b.index(after: i) }
}

extension W: BidirectionalCollection where B: BidirectionalCollection {
    func index(before i: B.Index) -> B.Index { b.index(before: i) }
}

do {
    let w = W(b: "abc")
    print(Array(w.suffix(1)), w[w.index(w.endIndex, offsetBy: -2)], Array(w.dropLast()))
}

do {
    let e = [5,6,7].enumerated()
    print(e.count, e.first!, e.last!, Array(e.reversed()), Array(e.dropFirst()), Array(e.suffix(1)), e.isEmpty)
    print(Array("abc".enumerated().reversed()), Array("abc".enumerated().dropLast()))
    print(e.firstIndex { $0.element == 6 }.map { e[$0] }!)
}

do {
    let s = String("abc".utf8)
    print(s, String("abc".utf8.prefix(1))!, String("abc".utf16))
}
print(zip([1],["a"]))
print([1,2].enumerated())

struct Ev: Sequence {
    func makeIterator() -> AnyIterator<Int> { var i = 0; return AnyIterator { i += 1; return i < 6 ? i : nil } }
}
print(Array(Ev().prefix(3).dropFirst().prefix(1)), Ev().suffix(2), Ev().dropLast(), Array(Ev().drop { $0 < 3 }))
print(Ev().split(separator: 3), Ev().underestimatedCount, Ev().shuffled().count, Array(Ev().lazy.reversed()))
print(Ev().elementsEqual(1...5))

do {
    let s: AnySequence<Int> = AnySequence(Ev())
    let t: AnySequence<Int> = s.drop { $0 < 2 }
    print(Array(t), s.filter { $0 > 3 }, s.suffix(1), s.map { $0 }, s.dropLast(3), s.prefix { $0 < 3 })
}
print((1...Int.max).lazy.filter { $0 % 7 == 0 }.first!, (0..<Int.max).lazy.map { $0 * 2 }.first { $0 > 5 }!)
print((Int.min...Int.max).contains(0), (0...Int.max).first!, 1)
print((0...Int.max).first { $0 > 3 }!, (0...Int.max).lazy.filter { $0 > 3 }.first!)
print(Array((0...Int.max).prefix { $0 < 2 }))
print(Array((UInt8.min...UInt8.max).suffix(2)), (Int8.min...Int8.max).count)
print(Array((Int8.min..<Int8.max).reversed().prefix(1)), Array(stride(from: UInt8(250), through: 255, by: 3)))
print(Array(stride(from: UInt(3), through: 0, by: -2)), (UInt64.max - 1...UInt64.max).map { $0 })
print((0..<Int.max).contains(5), (1...1_000_000_000_000).firstIndex(of: 999_999_999_999) != nil)
print((0..<1_000_000_000_000).firstIndex(of: 999_999_999_999)!, (0..<1_000_000_000_000).lastIndex(of: 5)!)

do {
    func has<S: Sequence>(_ s: S, _ e: S.Element) -> Bool where S.Element: Equatable { s.contains(e) }
    print(has(0..<1_000_000_000_000, 999_999_999_999), has(Set([1]), 1))
}
print(zip(0..., [1, 2].reversed()).map { $0 * $1 })
print(stride(from: 3, through: 1, by: -1).enumerated().map { $0 + $1 }, (0..<3).reversed().enumerated().first!)
print((0..<0).max() as Any, (1...4).filter { $0 > 2 }.reversed().first!, (1...4).dropLast().last!)
print((1...4).suffix(2).first!, (1...4).index(after: (1...4).startIndex) < (1...4).endIndex)
print((1...4).shuffled().count, (1...4).lazy.reversed().map { $0 }.first!)
print(Array((1...5).lazy.filter { $0 % 2 == 1 }.reversed()), (1...5).split(separator: 3).map { Array($0) })
print((1...5).lastIndex(of: 5).map { (1...5)[$0] }!, (1...5).indices.count)
print((UInt8(250)...255).reversed().map { $0 }, Array((Int8.min...Int8.max).dropFirst(254)))
print((Int8.min...Int8.max).randomElement() != nil, Array((UInt(0)...2).reversed()))
