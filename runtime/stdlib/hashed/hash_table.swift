// hash_table.swift: the table behind Dictionary and Set.
//
// Entries lie side by side in the order of their insertion; removing one moves the last into its place. An
// open-addressed array of slots, probed linearly and at most half full, finds them.

/// A slot is 0 if empty and all ones if its entry was removed. Otherwise its low bits, as many as index the slots,
/// hold the entry's index plus one, and the rest hold more of the hash, which spares most key comparisons.
struct _Slots {
    var cells: _Buffer<UInt32>
    /// How many more empty slots may be filled.
    var room: Int

    @_transparent init() {
        cells = _Buffer<UInt32>()
        room = 0
    }

    @inline(never) init(holding count: Int) {
        _trapIf(count > 0x4000_0000, "Too many elements for a Dictionary or Set")
        room = Int(1)._shiftedLeft(64 &- ((count &- 1) | 3).leadingZeroBitCount)
        cells = _Buffer<UInt32>(capacity: room &* 2)
        cells.setCount(room &* 2)
        _clearSlots(&cells)
    }

    @_transparent var mask: Int { return cells.count &- 1 }
    @_transparent func home(_ hash: Int) -> Int { return hash._shiftedRight(32) & mask }
    @_transparent func tag(_ hash: Int) -> Int { return hash & 0xFFFF_FFFF & ~mask }

    @_transparent mutating func add(_ hash: Int, entry: Int) {
        cells.makeUnique()
        room &-= _addSlot(&cells, hash, entry)
    }
}

@_runtime("apus_slots_clear") func _clearSlots(_ cells: inout _Buffer<UInt32>)
@_runtime("apus_slots_add") func _addSlot(_ cells: inout _Buffer<UInt32>, _ hash: Int, _ entry: Int) -> Int
@_runtime("apus_slots_remove") func _removeSlot(_ cells: inout _Buffer<UInt32>, _ hash: Int, _ entry: Int) -> Int
@_runtime("apus_slots_renumber")
func _renumberSlot(_ cells: inout _Buffer<UInt32>, _ hash: Int, _ entry: Int, _ newEntry: Int)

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
        let tag: Int = slots.tag(hash)
        var slot: Int = slots.home(hash)
        while true {
            let cell: Int = slots.cells[slot]._word
            if cell == 0 { return -1 }
            let entry: Int = (cell ^ tag) &- 1
            if entry < entries.count && entries[entry].key == key { return entry }
            slot = (slot &+ 1) & slots.mask
        }
    }

    /// The key must be absent.
    mutating func add(_ key: __owned Key, _ hash: Int, _ value: __owned Value) {
        let end: Int = entries.count
        if slots.room == 0 { rebuild(toHold: end &+ end._shiftedRight(1) &+ 1) }
        slots.add(hash, entry: end)
        entries.reserve(end &+ 1)
        _initialize((key: key, value: value), &entries[place: end])
        entries.setCount(end &+ 1)
    }

    @inline(never) mutating func rebuild(toHold capacity: Int) {
        slots = _Slots()
        slots = _Slots(holding: capacity)
        var i: Int = 0
        while i < entries.count {
            slots.add(entries[i].key._hash, entry: i)
            i &+= 1
        }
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
        slots.cells.makeUnique()
        slots.room &+= _removeSlot(&slots.cells, hash, i)
        if i != last {
            let movedHash: Int = entries[place: last].key._hash
            _renumberSlot(&slots.cells, movedHash, last, i)
            entries.move(from: last, to: i, count: 1)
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
