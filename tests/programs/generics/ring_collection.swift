struct Ring<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection {
    private final class Storage { var items: [Element]; init(_ items: [Element]) { self.items = items } }
    private var storage = Storage([])
    private(set) var copies = 0
    init() {}
    private mutating func own() { if !isKnownUniquelyReferenced(&storage) { storage = Storage(storage.items); copies += 1 } }
    var startIndex: Int { 0 }
    var endIndex: Int { storage.items.count }
    subscript(i: Int) -> Element { get { storage.items[i % count] } set { own(); storage.items[i % count] = newValue } }
    mutating func replaceSubrange<C: Collection>(_ range: Range<Int>, with new: C) where C.Element == Element { own(); storage.items.replaceSubrange(range, with: new) }
}
extension Ring: ExpressibleByArrayLiteral { init(arrayLiteral elements: Element...) { self.init(elements) } }
extension Ring: Equatable where Element: Equatable { static func == (a: Ring, b: Ring) -> Bool { a.elementsEqual(b) } }
protocol HasLog { var log: Ring<String> { get set } }
class Service: HasLog { var log: Ring<String> = [] }
class Audited: Service { override var log: Ring<String> { didSet { print("audit", log.count) } } }
extension MutableCollection where Self: BidirectionalCollection, Element: Comparable {
    mutating func bubble() { for end in indices.reversed() { for i in indices where i < end && self[index(after: i)] < self[i] { swapAt(i, index(after: i)) } } }
}
var ring: Ring = [3, 1, 2]
let kept = ring
ring.append(0); ring.bubble(); ring[5] += 10
print(Array(ring), Array(kept), ring.copies, ring.filter { $0 > 1 } == [11, 2, 3], ring[1...].reversed().map { $0 }, type(of: ring.dropFirst()))
var holders: [HasLog] = [Service(), Audited()]
for i in 0..<2 { for word in ["a", "b"] { holders[i].log.append(word) } }
print(holders.map { ($0.log.joined(), $0.log.copies) })
