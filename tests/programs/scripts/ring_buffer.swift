// A ring buffer and a linked stack that join the collection protocols.
struct Ring<Element> {
    private var storage: [Element?]
    private var head = 0
    private(set) var count = 0
    init(capacity: Int) { storage = Array(repeating: nil, count: capacity) }

    mutating func push(_ x: Element) {
        storage[(head + count) % storage.count] = x
        if count == storage.count { head = (head + 1) % storage.count } else { count += 1 }
    }
}

extension Ring: RandomAccessCollection, MutableCollection {
    var startIndex: Int { 0 }
    var endIndex: Int { count }
    subscript(i: Int) -> Element {
        get { storage[(head + i) % storage.count]! }
        set { storage[(head + i) % storage.count] = newValue }
    }
}
extension Ring: Equatable where Element: Equatable {
    static func == (a: Ring, b: Ring) -> Bool { a.elementsEqual(b) }
}
extension Ring: ExpressibleByArrayLiteral {
    init(arrayLiteral elements: Element...) {
        self.init(capacity: elements.count)
        elements.forEach { push($0) }
    }
}

enum List<T> {
    case end
    indirect case node(T, next: List)
}
extension List: Sequence, IteratorProtocol {
    mutating func next() -> T? {
        guard case let .node(value, rest) = self else { return nil }
        self = rest
        return value
    }
    init<S: Sequence>(_ items: S) where S.Element == T { self = items.reversed().reduce(.end) { .node($1, next: $0) } }
}
extension List: Equatable where T: Equatable {}
extension List: Hashable where T: Hashable {}

extension Collection where Element: BinaryInteger {
    var mean: Double { isEmpty ? 0 : Double(reduce(0, +)) / Double(count) }
}
extension RandomAccessCollection where Element: Comparable {
    func insertionPoint(for value: Element) -> Index {
        var slice = self[...]
        while !slice.isEmpty {
            let middle = slice.index(slice.startIndex, offsetBy: slice.count / 2)
            slice = value < slice[middle] ? slice[..<middle] : slice[index(after: middle)...]
        }
        return slice.startIndex
    }
}

var ring = Ring<Int>(capacity: 5)
for i in 1...8 { ring.push(i * i % 11) }
print(Array(ring), ring.mean, ring.last!, Array(ring.reversed()), ring.indices, Array(ring.dropFirst(3)))
ring.sort()
print(ring == [3, 5, 5, 5, 9], Array(ring), ring.insertionPoint(for: 5), ring.firstIndex(of: 9) as Any)
let list = List(ring)
print(list.map { $0 * 2 }, list.contains(9), list == List(Array(ring)), list.max() ?? 0, List([1]))
