// Types of a script's own get the library's set algebra and collection algorithms.
public struct OrderedSet<E: Hashable> {
    private var objects: ContiguousArray<E> = []
    private var indexOfKey: [E: Int] = [:]
    public init() {}
}
extension OrderedSet: SetAlgebra, RandomAccessCollection {
    public typealias Element = E
    public var startIndex: Int { objects.startIndex }
    public var endIndex: Int { objects.endIndex }
    public var isEmpty: Bool { objects.isEmpty }
    public subscript(i: Int) -> E { objects[i] }
    public func contains(_ member: E) -> Bool { indexOfKey[member] != nil }
    @discardableResult public mutating func insert(_ e: __owned E) -> (inserted: Bool, memberAfterInsert: E) {
        if let i = indexOfKey[e] { return (false, objects[i]) }
        indexOfKey[e] = objects.count; objects.append(e)
        return (true, e)
    }
    @discardableResult public mutating func remove(_ e: E) -> E? {
        guard let i = indexOfKey.removeValue(forKey: e) else { return nil }
        indexOfKey = indexOfKey.mapValues { $0 > i ? $0 - 1 : $0 }
        return objects.remove(at: i)
    }
    public mutating func update(with e: E) -> E? { defer { insert(e) }; return remove(e) }
    public func union(_ other: Self) -> Self { other.reduce(into: self) { $0.insert($1) } }
    public func intersection(_ other: Self) -> Self { Self(filter(other.contains)) }
    public func symmetricDifference(_ other: Self) -> Self { Self(union(other).lazy.filter { self.contains($0) != other.contains($0) }) }
    public mutating func formUnion(_ other: Self) { self = union(other) }
    public mutating func formIntersection(_ other: Self) { self = intersection(other) }
    public mutating func formSymmetricDifference(_ other: Self) { self = symmetricDifference(other) }
    public static func == (a: Self, b: Self) -> Bool { Set(a.indexOfKey.keys) == Set(b.indexOfKey.keys) }
}
public struct Multiset<T: Hashable>: Collection {
    private var storage: [T: UInt] = [:]
    public struct Index: Comparable {
        fileprivate var base: DictionaryIndex<T, UInt>, copy: UInt
        public static func < (a: Index, b: Index) -> Bool { (a.base, a.copy) < (b.base, b.copy) }
    }
    public init<C: Collection>(_ c: C) where C.Iterator.Element == T { for e in c { storage[e, default: 0] += 1 } }
    public var startIndex: Index { Index(base: storage.startIndex, copy: 0) }
    public var endIndex: Index { Index(base: storage.endIndex, copy: 0) }
    public subscript(i: Index) -> T { storage[i.base].key }
    public func index(after i: Index) -> Index {
        i.copy + 1 < storage.values[i.base] ? Index(base: i.base, copy: i.copy + 1) : Index(base: storage.index(after: i.base), copy: 0)
    }
}
var a: OrderedSet = [5, 3, 5, 9, 1]
let b = OrderedSet(stride(from: 1, to: 6, by: 2))
print(Array(a.subtracting(b)), Array(a.symmetricDifference([9, 7])), b.isSubset(of: a), a.isStrictSuperset(of: b), a.isDisjoint(with: [2]))
a.subtract([3]); _ = a.update(with: 5)
print(Array(a), a.last!, a.firstIndex(of: 1)!, a.sorted(), a.suffix(2).map { $0 }, a == [1, 5, 9], a.indices, a.count)
let m = Multiset("mississippi")
print(m.count, String(m.sorted()), m.filter { $0 == "s" }, m.dropFirst(3).count, m.contains("p"), m.indices.count, m.prefix(20).count)
