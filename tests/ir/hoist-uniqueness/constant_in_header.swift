// The loop's first test is copied before the loop, and with it an array that is a constant and has no owner.
// CHECK: buffer_make_unique [known_unique]
@inline(never) func show(_ values: [Int]) { print(values) }
func run() {
    var constant = [1, 1, 1]
    var changed = [1, 2, 3, 4]
    for index in 0..<3 {
        changed.swapAt(0, index)
        constant = { $0 }(constant)
    }
    show(constant)
}
run()
