// set.swift: Set.

struct Set<Element: Hashable>: _OffsetCollection, SetAlgebra, Hashable, CustomStringConvertible,
    CustomDebugStringConvertible
{
    typealias Index = _OffsetIndex
    typealias Iterator = IndexingIterator<Set<Element>>
    typealias SubSequence = Slice<Set<Element>>
    typealias Indices = DefaultIndices<Set<Element>>
    typealias ArrayLiteralElement = Element
    var _table: _HashTable<Element, Void>

    @_transparent init() { _table = _HashTable<Element, Void>() }
    @_transparent init(_table: __owned _HashTable<Element, Void>) { self._table = _table }

    @_transparent init(arrayLiteral elements: Element...) {
        if elements.isEmpty { self.init() } else { self.init(elements) }
    }

    init(minimumCapacity: Int) {
        self.init()
        _table.reserve(minimumCapacity)
    }

    init<S: Sequence>(_ elements: S) where S.Element == Element {
        if S.self == Set<Element>.self {
            self = elements as! Set<Element>
        } else {
            self.init(minimumCapacity: Swift.min(elements.underestimatedCount, 4096))
            formUnion(elements)
        }
    }

    @_transparent var count: Int { return _table.count }
    @_transparent var isEmpty: Bool { return _table.count == 0 }
    var capacity: Int { return _table.count + _table.slots.room }
    var endIndex: _OffsetIndex { return _OffsetIndex(_offset: _table.count) }
    var description: String { return _listDescription }
    var debugDescription: String { return "Set(\(_listDescription))" }
    subscript(position: _OffsetIndex) -> Element { return _table.all[position._offset].key }

    @_transparent func _next(_ position: inout _OffsetIndex) -> Element? {
        let i: Int = position._offset
        if i >= _table.count { return nil }
        position = _OffsetIndex(_offset: i._plus(1))
        return _table.entries[i].key
    }

    @_transparent func contains(_ member: Element) -> Bool { return _table.find(member) >= 0 }
    func _lookUp(_ member: Element) -> Bool? { return contains(member) }

    func firstIndex(of member: Element) -> _OffsetIndex? {
        let i: Int = _table.find(member)
        if i < 0 { return nil }
        return _OffsetIndex(_offset: i)
    }

    @discardableResult mutating func insert(_ member: Element) -> (inserted: Bool, memberAfterInsert: Element) {
        let hash: Int = member._hash
        let i: Int = _table.find(member, hash)
        if i >= 0 { return (inserted: false, memberAfterInsert: _table.entries[i].key) }
        _table.add(member, hash, ())
        return (inserted: true, memberAfterInsert: member)
    }

    @discardableResult mutating func update(with member: Element) -> Element? {
        let old: Element? = remove(member)
        _table.add(member, member._hash, ())
        return old
    }

    @discardableResult mutating func remove(_ member: Element) -> Element? {
        let hash: Int = member._hash
        let i: Int = _table.find(member, hash)
        if i < 0 { return nil }
        return _table.remove(at: i, hash).key
    }

    @discardableResult mutating func remove(at position: _OffsetIndex) -> Element {
        return _table.remove(at: position._offset).key
    }

    @discardableResult mutating func removeFirst() -> Element {
        _trapIf(isEmpty, "Can't removeFirst from an empty Set")
        return _table.remove(at: 0).key
    }

    mutating func popFirst() -> Element? {
        if isEmpty { return nil }
        return _table.remove(at: 0).key
    }

    mutating func removeAll(keepingCapacity: Bool = false) { _table.removeAll(keepingCapacity: keepingCapacity) }
    mutating func reserveCapacity(_ n: Int) { _table.reserve(n) }

    func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Set<Element> {
        let table: _HashTable<Element, Void> = try _table.filter { (entry: (key: Element, value: Void)) throws -> Bool in
            try isIncluded(entry.key)
        }
        return Set<Element>(_table: table)
    }

    static func == (lhs: Set<Element>, rhs: Set<Element>) -> Bool {
        return lhs.count == rhs.count && lhs.isSuperset(of: rhs)
    }

    func hash(into hasher: inout Hasher) {
        var unordered: Int = 0
        for member in self { unordered &+= member._hash }
        hasher._mix(unordered)
    }
}

// The algebra takes any sequence. Given another set, it walks the smaller of the two.
extension Set {
    mutating func formUnion<S: Sequence>(_ other: S) where S.Element == Element {
        for member in other { insert(member) }
    }

    mutating func subtract<S: Sequence>(_ other: S) where S.Element == Element {
        for member in other { remove(member) }
    }

    mutating func formIntersection<S: Sequence>(_ other: S) where S.Element == Element { self = intersection(other) }

    mutating func formSymmetricDifference<S: Sequence>(_ other: S) where S.Element == Element {
        for member in Set<Element>(other) {
            if remove(member)._isNil { insert(member) }
        }
    }

    func union<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formUnion(other)
        return result
    }

    func subtracting<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        if S.self == Set<Element>.self && other.underestimatedCount > count {
            let excluded: Set<Element> = Set<Element>(other)
            return filter { (member: Element) -> Bool in !excluded.contains(member) }
        }
        var result: Set<Element> = self
        result.subtract(other)
        return result
    }

    func intersection<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        if S.self == Set<Element>.self && other.underestimatedCount > count {
            let allowed: Set<Element> = Set<Element>(other)
            return filter { (member: Element) -> Bool in allowed.contains(member) }
        }
        var result: Set<Element> = Set<Element>()
        for member in other {
            let i: Int = _table.find(member)
            if i >= 0 { result.insert(_table.entries[i].key) }
        }
        return result
    }

    func symmetricDifference<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
        var result: Set<Element> = self
        result.formSymmetricDifference(other)
        return result
    }

    func isSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        return other.allSatisfy { (member: Element) -> Bool in contains(member) }
    }

    func isSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        return Set<Element>(other).isSuperset(of: self)
    }

    func isStrictSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        let inner: Set<Element> = Set<Element>(other)
        return count > inner.count && isSuperset(of: inner)
    }

    func isStrictSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
        return Set<Element>(other).isStrictSuperset(of: self)
    }

    func isDisjoint<S: Sequence>(with other: S) -> Bool where S.Element == Element {
        if S.self == Set<Element>.self && other.underestimatedCount > count {
            return Set<Element>(other).isDisjoint(with: self)
        }
        return !other.contains(where: { (member: Element) -> Bool in contains(member) })
    }
}
