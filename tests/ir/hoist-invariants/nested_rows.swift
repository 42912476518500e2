// The loop over a row keeps only its loads, its sum and its store. A loop that prints keeps its check.
// OPTIONS: --stage=lowered --disable=outline-loops
// CHECK: func @addRows
// CHECK: wrapping_add
// CHECK-NEXT: buffer_element_addr
// CHECK-NEXT: store
// CHECK: func @show
// CHECK-NOT: select
// CHECK: check_index
// CHECK-NEXT: buffer_element
@inline(never) func addRows(_ grid: inout [[Int]], _ row: Int, _ width: Int) {
    for column in 1..<width { grid[row][column] = grid[row - 1][column - 1] &+ grid[row][column] }
}

@inline(never) func show(_ values: [Int], _ count: Int) {
    for index in 0..<count { print(values[index]) }
}

var grid = [[1, 2], [3, 4]]
addRows(&grid, grid.count - 1, grid[0].count)
show(grid[1], grid.count)
