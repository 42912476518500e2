// Associated types of collections: from a protocol's extension, past a subscript that does not fit, and in subclasses.
protocol Wrapped: RandomAccessCollection { var base: [Int] { get } }
extension Wrapped { var startIndex: Int { 0 }; var endIndex: Int { base.count }; subscript(i: Int) -> Int { base[i] } }
struct WW: Wrapped { let base: [Int] }; print(WW(base: [1]).last!)
struct A: RandomAccessCollection, MutableCollection { var a = [3,1,2]; var startIndex: Int { a.startIndex }; var endIndex: Int { a.endIndex }; subscript(i: Int) -> Int { get { a[i] } set { a[i] = newValue } }; subscript(s: String) -> Double { 1 }; subscript(r: Range<Int>) -> ArraySlice<Int> { get { a[r] } set { a[r] = newValue } }; func makeIterator() -> Array<Int>.Iterator { a.makeIterator() } }
var a = A(); a.sort(); print(a, a.dropFirst(), A.SubSequence.self)
struct B: Collection { let s: String; var startIndex: String.Index { s.startIndex }; var endIndex: String.Index { s.endIndex }; func index(after i: String.Index) -> String.Index { s.index(after: i) }; subscript(i: String.Index) -> Character { s[i] }; subscript(i: Int) -> String { "x" } }
print(Array(B(s: "ab")), B(s: "a")[0])
class C<T>: Collection { var a = [T](); var startIndex: Int { 0 }; var endIndex: Int { a.count }; func index(after i: Int) -> Int { i + 1 }; subscript(i: Int) -> T { a[i] }; var count: Int { 99 }; var first: T? { nil }; var isEmpty: Bool { false } }
class D: C<Int> {}; let d = D(); d.a = [1]; print(d.count, d.first as Any, d.firstIndex(of: 1)!, d.dropFirst().isEmpty)
enum L<T>: Sequence { case e; indirect case c(T, L); func makeIterator() -> It { It(l: self) }; struct It: IteratorProtocol { var l: L; mutating func next() -> T? { guard case let .c(h, t) = l else { return nil }; l = t; return h } } }
print(Array(L.c(1, .e)))
struct E: Sequence { func makeIterator() -> AnyIterator<(Int, String)> { AnyIterator { nil } } }; for (a, b) in E() { print(a, b) }
struct F: LazySequenceProtocol { func makeIterator() -> Range<Int>.Iterator { (0..<3).makeIterator() } }; print(type(of: F().map { $0 }))
struct G<B: Sequence>: Sequence, IteratorProtocol { var it: B.Iterator; init(_ b: B) { it = b.makeIterator() }; mutating func next() -> (B.Element, B.Element)? { guard let a = it.next(), let b = it.next() else { return nil }; return (a, b) } }; print(Array(G("abc")))
struct H: Sequence, IteratorProtocol { typealias Element = Int; var n = 0; mutating func next() -> Element? { nil }; func makeIterator() -> H { self } }; print(Array(H()))
