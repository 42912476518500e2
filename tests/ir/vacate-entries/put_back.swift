// The entry is emptied only if it is the one that is overwritten, and nothing looks at it meanwhile.
// OPTIONS: --after=vacate-entries

// CHECK-COUNT-1: apply @_vacateEntry
// CHECK: func @putBack
// CHECK: apply @_vacateEntry
// CHECK-NEXT: buffer_reserve
@inline(never) func putBack(_ index: inout [Int: [Int]], _ key: Int) {
    var list = index[key] ?? []
    list.append(key)
    index[key] = list
}

@inline(never) func otherKey(_ index: inout [Int: [Int]], _ key: Int) {
    var list = index[key] ?? []
    list.append(key)
    index[key + 1] = list
}

@inline(never) func lookedAt(_ index: inout [Int: [Int]], _ key: Int) {
    var list = index[key] ?? []
    list.append(key)
    print(index)
    index[key] = list
}

var index: [Int: [Int]] = [:]
putBack(&index, index.count)
otherKey(&index, index.count)
lookedAt(&index, index.count)
