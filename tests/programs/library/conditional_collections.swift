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
