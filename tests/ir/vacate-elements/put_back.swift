// The element leaves its array only if nothing can look at it before it is overwritten.
// OPTIONS: --after=vacate-elements

// CHECK: func @putBack
// CHECK: placeholder
// CHECK: buffer_reserve
// CHECK-NOT: func @lookedAt
// CHECK-NOT: func @sometimes
@inline(never) func putBack(_ rows: inout [[Int]], _ i: Int) {
    var row = rows[i]
    row.append(i)
    rows[i] = row
}

@inline(never) func lookedAt(_ rows: inout [[Int]], _ i: Int) -> Int {
    var row = rows[i]
    row.append(i)
    let first = rows[0][0]
    rows[i] = row
    return first
}

@inline(never) func sometimes(_ rows: inout [[Int]], _ i: Int) {
    var row = rows[i]
    row.append(i)
    if row[0] > 0 { rows[i] = row }
}

var rows = [[CommandLine.arguments.count]]
putBack(&rows, rows[0][0])
sometimes(&rows, lookedAt(&rows, rows[0][0]))
