// Protocols whose extensions meet the library's requirements.
protocol Stack: CustomStringConvertible, ExpressibleByArrayLiteral, Sequence, Equatable where Element: Equatable { var items: [Element] { get set }; init() }
extension Stack { var description: String { "S\(items)" }; init(arrayLiteral e: Element...) { self.init(); items = e }; func makeIterator() -> IndexingIterator<[Element]> { items.makeIterator() }; static func == (a: Self, b: Self) -> Bool { a.items.count == b.items.count } }
struct IS: Stack { typealias Element = Int; var items: [Int] = [] }
let s: IS = [1, 2]; print(s, s == [3, 4], s.map { $0 }, [s])
protocol Ord: Comparable { var k: Int { get } }; extension Ord { static func < (a: Self, b: Self) -> Bool { a.k < b.k } }
struct O: Ord { let k: Int }; enum E2: Ord { case x, y; var k: Int { self == .x ? 2 : 1 } }
print(O(k: 1) < O(k: 2), E2.x < .y, [E2.x, .y].sorted())
extension RawRepresentable where RawValue: Comparable, Self: Comparable { static func < (a: Self, b: Self) -> Bool { a.rawValue < b.rawValue } }
enum RC: Int, Comparable { case a = 5, b = 1 }; print(RC.a < .b)
protocol Idd: Hashable { var id: Int { get } }; extension Idd { func hash(into h: inout Hasher) { h.combine(id) }; static func == (a: Self, b: Self) -> Bool { a.id == b.id } }
struct U: Idd { let id: Int; let f: () -> Void }; class UC: Idd { let id = 1 }; struct U2: Idd { let id: Int, n: Int }
print(Set([U(id: 1) {}, U(id: 1) {}]).count, UC() == UC(), U2(id: 1, n: 1) == U2(id: 1, n: 2))
extension CustomStringConvertible where Self: RawRepresentable, RawValue == String { var description: String { rawValue.uppercased() } }
enum D: String, CustomStringConvertible { case a }; print(D.a)
protocol Gen: Sequence, IteratorProtocol {}; struct G: Gen { var n = 2; mutating func next() -> Int? { n -= 1; return n < 0 ? nil : n } }; print(Array(G()))
protocol Wrapped: RandomAccessCollection where Index == Int { var base: [Element] { get } }
extension Wrapped { var startIndex: Int { 0 }; var endIndex: Int { base.count }; subscript(i: Int) -> Element { base[i] } }
struct WW: Wrapped { typealias Element = String; let base: [String] }; print(WW(base: ["a"]).last!)
