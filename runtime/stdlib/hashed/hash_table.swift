// hash_table.swift: the table behind Dictionary and Set.
//
// Entries lie side by side in the order of their insertion; removing one moves the last into its place. An
// open-addressed index finds them. It compares six slots at a time, so a search seldom takes a branch that the
// processor cannot predict.

/// A bucket is four words. The first has a byte for each of six slots, which is 0 or a tag: seven bits of the hash
/// and a top bit. The word is negative once the bucket has overflowed into the next. The other three words hold the
/// slots' entries, 32 bits each. There are at most four entries to a bucket on average.
struct _Slots {
    var words: _Buffer<Int>
    /// How many more entries may be added.
    var room: Int

    @_transparent init() {
        words = _Buffer<Int>()
        room = 0
    }

    @_transparent func bucket(at position: Int) -> Int { return position & (words.count &- 4) }

    /// The top bit of each byte that may hold the hash's tag.
    @_transparent func marks(_ tags: Int, _ hash: Int) -> Int {
        let differences: Int = tags ^ ((hash._shiftedRight(24) & 0x7F | 0x80) &* 0x0101_0101_0101)
        return (differences &- 0x0101_0101_0101) & ~differences & 0x8080_8080_8080
    }

    @_transparent func entry(in bucket: Int, firstOf marks: Int) -> Int {
        let bit: Int = marks.trailingZeroBitCount
        let pair: Int = words[bucket._plus(1)._plus(bit._shiftedRight(4))]
        return pair._shiftedRight((bit & 8) &* 4) & 0xFFFF_FFFF
    }

    @_transparent mutating func add(_ hash: Int, entry: Int) {
        _initialize(_addSlot(_take(&words), hash, entry), &words)
        room &-= 1
    }
}

@_runtime("apus_slots_capacity") func _slotCapacity(_ wanted: Int, _ count: Int) -> Int
@_runtime("apus_slots_fill") func _fillSlots(_ words: __owned _Buffer<Int>, _ hashes: _Buffer<Int>, _ count: Int) -> _Slots
@_runtime("apus_slots_add") func _addSlot(_ words: __owned _Buffer<Int>, _ hash: Int, _ entry: Int) -> _Buffer<Int>
@_runtime("apus_slots_remove") func _removeSlot(_ slots: __owned _Slots, _ hash: Int, _ entry: Int) -> _Slots
@_runtime("apus_slots_renumber")
func _renumberSlot(_ words: __owned _Buffer<Int>, _ hash: Int, _ entry: Int, _ newEntry: Int) -> _Buffer<Int>

struct _HashTable<Key: Hashable, Value> {
    var entries: _Buffer<(key: Key, value: Value)>
    var slots: _Slots

    @_transparent init() {
        entries = _Buffer<(key: Key, value: Value)>()
        slots = _Slots()
    }

    @_transparent init(entries: __owned _Buffer<(key: Key, value: Value)>, slots: __owned _Slots) {
        self.entries = entries
        self.slots = slots
    }

    @_transparent var count: Int { return entries.count }
    @_transparent var all: [(key: Key, value: Value)] { return Array<(key: Key, value: Value)>(_buffer: entries) }

    /// The entry's index, or -1.
    @_transparent func find(_ key: Key) -> Int { return find(key, key._hash) }

    func find(_ key: Key, _ hash: Int) -> Int {
        if entries.count == 0 { return -1 }
        var position: Int = hash._shiftedRight(32)
        while true {
            let bucket: Int = slots.bucket(at: position)
            let tags: Int = slots.words[bucket]
            var marks: Int = slots.marks(tags, hash)
            while marks != 0 {
                let entry: Int = slots.entry(in: bucket, firstOf: marks)
                if entries[entry].key == key { return entry }
                marks &= marks &- 1
            }
            if tags >= 0 { return -1 }
            position &+= 4
        }
    }

    /// The key must be absent.
    mutating func add(_ key: __owned Key, _ hash: Int, _ value: __owned Value) {
        let end: Int = entries.count
        if slots.room == 0 { rebuild(toHold: 0) }
        slots.add(hash, entry: end)
        entries.reserve(end &+ 1)
        _initialize((key: key, value: value), &entries[place: end])
        entries.setCount(end &+ 1)
    }

    /// No address is passed on, so a table in a local variable can stay in registers.
    @_transparent mutating func rebuild(toHold capacity: Int) {
        slots = _Slots()
        slots = newSlots(toHold: capacity)
    }

    /// A capacity of 0 asks for room to grow.
    @inline(never) func newSlots(toHold capacity: Int) -> _Slots {
        var hashes: _Buffer<Int> = Array<Int>(_capacity: entries.count)._buffer
        var i: Int = 0
        while i < entries.count {
            _initialize(entries[i].key._hash, &hashes[place: i])
            i = i._plus(1)
        }
        return _fillSlots(_Buffer<Int>(capacity: _slotCapacity(capacity, i)), hashes, i)
    }

    mutating func reserve(_ capacity: Int) {
        if capacity <= count &+ slots.room { return }
        entries.reserve(capacity)
        rebuild(toHold: capacity)
    }

    mutating func remove(at i: Int, _ hash: Int) -> (key: Key, value: Value) {
        entries.makeUnique()
        let entry: (key: Key, value: Value) = _take(&entries[place: i])
        close(i, hash)
        return entry
    }

    mutating func remove(at i: Int) -> (key: Key, value: Value) {
        _checkIndex(i, count)
        return remove(at: i, entries[i].key._hash)
    }

    /// Fills the gap where an entry was taken out of unique storage.
    mutating func close(_ i: Int, _ hash: Int) {
        let last: Int = entries.count &- 1
        _initialize(_removeSlot(_take(&slots), hash, i), &slots)
        if i != last {
            let movedHash: Int = entries[place: last].key._hash
            _initialize(_renumberSlot(_take(&slots.words), movedHash, last, i), &slots.words)
            entries.move(from: last, to: i)
        }
        entries.setCount(last)
    }

    mutating func removeAll(keepingCapacity: Bool) {
        let capacity: Int = keepingCapacity ? count : 0
        self = _HashTable<Key, Value>()
        reserve(capacity)
    }

    func filter(_ isIncluded: ((key: Key, value: Value)) throws -> Bool) rethrows -> _HashTable<Key, Value> {
        let kept: [(key: Key, value: Value)] = try all.filter(isIncluded)
        var table: _HashTable<Key, Value> = _HashTable<Key, Value>(entries: kept._buffer, slots: _Slots())
        if !kept.isEmpty { table.rebuild(toHold: kept.count) }
        return table
    }
}

/// For the optimizer: lets go of the key's value, which is about to be overwritten.
func _vacateEntry<Key: Hashable, Value>(_ dictionary: inout [Key: Value], _ key: Key) {
    let i: Int = dictionary._table.find(key)
    if i < 0 { return }
    dictionary._table.entries.makeUnique()
    dictionary._table.entries[place: i].value = _placeholder()
}
