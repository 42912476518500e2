// An alias's conditions, the library's hidden requirements, and lazy properties in synthesized members.
typealias Counts<K: Hashable, V: Numeric> = [K: V]
extension Counts { var total: Value { values.reduce(0, +) } }
struct Two: Sequence { func makeIterator() -> IndexingIterator<[Int]> { [1, 2].makeIterator() }; func _toArray() -> [Int] { [] } }
struct Cached: Hashable { var a = 1; lazy var b = 2 }
var changed = Cached(); changed.b = 5
let kinds: [String: Any.Type] = ["i": Int.self]
print(["a": 2].total, Array(Two()), changed == Cached(), kinds["i"] == Int.self, kinds["s"] != Int.self, kinds["s"] == nil)
print((1 as Any) as? AnyHashable as Any)
