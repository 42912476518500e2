// Of two functions that are too large for `inline`, the one with a single call goes into its caller.
// CHECK-NOT: func @once
// CHECK: func @often
// CHECK-NOT: func @once
func once(_ x: Int) -> Int {
    print(x, x + 1, x + 2, x + 3, x + 4, x + 5, x + 6, x + 7, x + 8, x + 9)
    print(x, x - 1, x - 2, x - 3, x - 4, x - 5, x - 6, x - 7, x - 8, x - 9)
    return x + 1
}
func often(_ x: Int) -> Int { ((((x * 5 + 1) * x + 2) * x + 3) * x + 4) % 13 }

let start = CommandLine.arguments.count
for round in 0..<start { precondition(once(round) > 0) }
precondition(often(start) + often(start + 1) > 0)
