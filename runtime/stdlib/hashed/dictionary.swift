// dictionary.swift: Dictionary, and the views of its keys and values.

struct Dictionary<Key: Hashable, Value>: _OffsetCollection, ExpressibleByDictionaryLiteral, CustomStringConvertible,
    CustomDebugStringConvertible
{
    typealias Element = (key: Key, value: Value)
    typealias Index = _OffsetIndex
    typealias Iterator = IndexingIterator<[(key: Key, value: Value)]>
    typealias SubSequence = Slice<[Key: Value]>
    typealias Indices = DefaultIndices<[Key: Value]>
    var _table: _HashTable<Key, Value>

    @_transparent init() { _table = _HashTable<Key, Value>() }
    @_transparent init(_table: __owned _HashTable<Key, Value>) { self._table = _table }

    init(minimumCapacity: Int) {
        self.init()
        _table.reserve(minimumCapacity)
    }

    /// The test folds, so an empty literal compiles no code for adding.
    @_transparent init(dictionaryLiteral elements: (Key, Value)...) {
        if elements.isEmpty { self.init() } else { self.init(uniqueKeysWithValues: elements) }
    }

    init<S: Sequence>(uniqueKeysWithValues pairs: S) where S.Element == (Key, Value) {
        self.init()
        for pair in pairs { _addNew(pair.0, pair.1) }
    }

    init<S: Sequence>(_ pairs: S, uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows
    where S.Element == (Key, Value) {
        self.init()
        try merge(pairs, uniquingKeysWith: combine)
    }

    init<S: Sequence>(grouping values: S, by keyForValue: (S.Element) throws -> Key) rethrows
    where Value == [S.Element] {
        self.init()
        for value in values { self[try keyForValue(value), default: Array<S.Element>()].append(value) }
    }

    mutating func _addNew(_ key: Key, _ value: Value) {
        let hash: Int = key._hash
        _trapIf(_table.find(key, hash) >= 0, "Dictionary contains duplicate keys")
        _table.add(key, hash, value)
    }

    @_transparent var count: Int { return _table.count }
    @_transparent var isEmpty: Bool { return _table.count == 0 }
    var capacity: Int { return _table.count + _table.slots.room }
    var endIndex: _OffsetIndex { return _OffsetIndex(_offset: _table.count) }
    var description: String { return _pairsDescription(_table.all) }
    var debugDescription: String { return description }

    @_transparent func makeIterator() -> Iterator { return _table.all.makeIterator() }
    func _toArray() -> [(key: Key, value: Value)] { return _table.all }
    subscript(position: _OffsetIndex) -> (key: Key, value: Value) { return _table.all[position._offset] }

    func index(forKey key: Key) -> _OffsetIndex? {
        let i: Int = _table.find(key)
        if i < 0 { return nil }
        return _OffsetIndex(_offset: i)
    }

    subscript(key: Key) -> Value? {
        @_semantics("dictionary.get") get {
            let i: Int = _table.find(key)
            if i < 0 { return Optional<Value>.none }
            return Optional<Value>.some(_table.entries[i].value)
        }
        @_semantics("dictionary.set") @inline(__always) set {
            if let value = newValue {
                _set(value, for: key)
            } else {
                removeValue(forKey: key)
            }
        }
        _modify {
            let hash: Int = key._hash
            let i: Int = _table.find(key, hash)
            var value: Value? = Optional<Value>.none
            if i >= 0 {
                _table.entries.makeUnique()
                value = Optional<Value>.some(_take(&_table.entries[place: i].value))
            }
            yield &value
            if i >= 0, let changed = value {
                _initialize(changed, &_table.entries[place: i].value)
            } else if i >= 0 || !value._isNil {
                _addOrRemove(key, hash, i, value)
            }
        }
    }

    /// Finishes a modification that made a value appear, or that left entry `i` without one.
    @_cold mutating func _addOrRemove(_ key: Key, _ hash: Int, _ i: Int, _ value: Value?) {
        if let added = value {
            _table.add(key, hash, added)
        } else {
            _destroy(&_table.entries[place: i].key)
            _table.close(i, hash)
        }
    }

    subscript(key: Key, default fallback: @autoclosure () -> Value) -> Value {
        @_semantics("dictionary.get") get {
            let i: Int = _table.find(key)
            if i < 0 { return fallback() }
            return _table.entries[i].value
        }
        set { _set(newValue, for: key) }
        _modify {
            let hash: Int = key._hash
            var i: Int = _table.find(key, hash)
            if i < 0 {
                i = _table.count
                _table.add(key, hash, fallback())
            }
            _table.entries.makeUnique()
            yield &_table.entries[place: i].value
        }
    }

    mutating func _set(_ value: __owned Value, for key: Key) {
        let hash: Int = key._hash
        let i: Int = _table.find(key, hash)
        if i < 0 {
            _table.add(key, hash, value)
        } else {
            _table.entries.makeUnique()
            _table.entries[place: i].value = value
        }
    }

    @discardableResult mutating func updateValue(_ value: __owned Value, forKey key: Key) -> Value? {
        let old: Value? = self[key]
        _set(value, for: key)
        return old
    }

    @discardableResult mutating func removeValue(forKey key: Key) -> Value? {
        let hash: Int = key._hash
        let i: Int = _table.find(key, hash)
        if i < 0 { return Optional<Value>.none }
        return Optional<Value>.some(_table.remove(at: i, hash).value)
    }

    @discardableResult mutating func remove(at index: _OffsetIndex) -> (key: Key, value: Value) {
        return _table.remove(at: index._offset)
    }

    mutating func popFirst() -> (key: Key, value: Value)? {
        if isEmpty { return nil }
        return _table.remove(at: 0)
    }

    mutating func removeAll(keepingCapacity: Bool = false) { _table.removeAll(keepingCapacity: keepingCapacity) }
    mutating func reserveCapacity(_ n: Int) { _table.reserve(n) }

    func filter(_ isIncluded: ((key: Key, value: Value)) throws -> Bool) rethrows -> [Key: Value] {
        return Dictionary<Key, Value>(_table: try _table.filter(isIncluded))
    }

    func mapValues<T>(_ transform: (Value) throws -> T) rethrows -> [Key: T] {
        var entries: [(key: Key, value: T)] = Array<(key: Key, value: T)>(_capacity: count)
        for entry in self { entries.append((key: entry.key, value: try transform(entry.value))) }
        return Dictionary<Key, T>(_table: _HashTable<Key, T>(entries: entries._buffer, slots: _table.slots))
    }

    func compactMapValues<T>(_ transform: (Value) throws -> T?) rethrows -> [Key: T] {
        var result: [Key: T] = Dictionary<Key, T>()
        for entry in self {
            if let value = try transform(entry.value) { result._table.add(entry.key, entry.key._hash, value) }
        }
        return result
    }
}

// Merging.
extension Dictionary {
    mutating func _merge(_ key: Key, _ value: Value, _ combine: (Value, Value) throws -> Value) rethrows {
        let hash: Int = key._hash
        let i: Int = _table.find(key, hash)
        if i < 0 {
            _table.add(key, hash, value)
        } else {
            let combined: Value = try combine(_table.entries[i].value, value)
            _table.entries.makeUnique()
            _table.entries[place: i].value = combined
        }
    }

    mutating func merge<S: Sequence>(_ pairs: S, uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows
    where S.Element == (Key, Value) {
        for pair in pairs { try _merge(pair.0, pair.1, combine) }
    }

    mutating func merge(_ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows {
        for entry in other { try _merge(entry.key, entry.value, combine) }
    }

    func merging<S: Sequence>(
        _ pairs: S, uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> [Key: Value] where S.Element == (Key, Value) {
        var result: [Key: Value] = self
        try result.merge(pairs, uniquingKeysWith: combine)
        return result
    }

    func merging(
        _ other: [Key: Value], uniquingKeysWith combine: (Value, Value) throws -> Value
    ) rethrows -> [Key: Value] {
        var result: [Key: Value] = self
        try result.merge(other, uniquingKeysWith: combine)
        return result
    }
}

// An array's pairs may have labels, since an array converts to one without them.
extension Dictionary {
    @_disfavoredOverload init(uniqueKeysWithValues pairs: [(Key, Value)]) { self.init(uniqueKeysWithValues: pairs[...]) }

    @_disfavoredOverload init(_ pairs: [(Key, Value)], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows {
        try self.init(pairs[...], uniquingKeysWith: combine)
    }

    @_disfavoredOverload
    mutating func merge(_ pairs: [(Key, Value)], uniquingKeysWith combine: (Value, Value) throws -> Value) rethrows {
        try merge(pairs[...], uniquingKeysWith: combine)
    }
}

// Views.
extension Dictionary {
    var keys: Keys { return Keys(_table: _table) }

    var values: Values {
        get { return Values(_entries: _table.all) }
        _modify {
            var view: Values = Values(_entries: Array<(key: Key, value: Value)>(_buffer: _take(&_table.entries)))
            yield &view
            _initialize(view._entries._buffer, &_table.entries)
        }
    }

    struct Keys: _OffsetCollection, Equatable, CustomStringConvertible, CustomDebugStringConvertible {
        typealias Element = Key
        typealias Index = _OffsetIndex
        typealias Iterator = IndexingIterator<Keys>
        typealias SubSequence = Slice<Keys>
        typealias Indices = DefaultIndices<Keys>
        let _table: _HashTable<Key, Value>

        var endIndex: _OffsetIndex { return _OffsetIndex(_offset: _table.count) }
        var description: String { return _listDescription }
        var debugDescription: String { return "Dictionary.Keys(\(_listDescription))" }
        subscript(position: _OffsetIndex) -> Key { return _table.all[position._offset].key }
        func contains(_ key: Key) -> Bool { return _table.find(key) >= 0 }
        func _lookUp(_ key: Key) -> Bool? { return contains(key) }

        static func == (lhs: Keys, rhs: Keys) -> Bool {
            return lhs.count == rhs.count && lhs.allSatisfy { (key: Key) -> Bool in rhs.contains(key) }
        }
    }

    struct Values: _OffsetCollection, MutableCollection, CustomStringConvertible, CustomDebugStringConvertible {
        typealias Element = Value
        typealias Index = _OffsetIndex
        typealias Iterator = IndexingIterator<Values>
        typealias SubSequence = Slice<Values>
        typealias Indices = DefaultIndices<Values>
        var _entries: [(key: Key, value: Value)]

        var endIndex: _OffsetIndex { return _OffsetIndex(_offset: _entries.count) }
        var description: String { return _listDescription }
        var debugDescription: String { return "Dictionary.Values(\(_listDescription))" }

        subscript(position: _OffsetIndex) -> Value {
            get { return _entries[position._offset].value }
            _modify { yield &_entries[position._offset].value }
        }
    }
}

extension Dictionary: Equatable where Value: Equatable {
    static func == (lhs: [Key: Value], rhs: [Key: Value]) -> Bool {
        if lhs.count != rhs.count { return false }
        for entry in lhs {
            let i: Int = rhs._table.find(entry.key)
            if i < 0 || !(rhs._table.entries[i].value == entry.value) { return false }
        }
        return true
    }
}

extension Dictionary: Hashable where Value: Hashable {
    func hash(into hasher: inout Hasher) {
        var unordered: Int = 0
        for entry in self {
            var single: Hasher = Hasher()
            single.combine(entry.key)
            single.combine(entry.value)
            unordered &+= single.finalize()
        }
        hasher._mix(unordered)
    }
}

func _pairsDescription<Key, Value>(_ pairs: [(key: Key, value: Value)]) -> String {
    if pairs.isEmpty { return "[:]" }
    var text: String = ""
    for pair in pairs {
        text += text.isEmpty ? "[" : ", "
        _writeDebug(pair.key, to: &text)
        text += ": "
        _writeDebug(pair.value, to: &text)
    }
    text += "]"
    return text
}
