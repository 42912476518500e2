// A quiet chain builds no array. One that prints keeps the array between its steps.
// CHECK: func @quiet
// CHECK-NOT: buffer_allocate
// CHECK-NOT: buffer_reserve
// CHECK: func @noisy
// CHECK: {{buffer_(allocate|reserve)}}
@inline(never) func quiet(_ values: [Int]) -> Int {
    return values.filter { $0 % 2 == 0 }.map { $0 * $0 }.reduce(0, +)
}

@inline(never) func noisy(_ values: [Int]) -> Int {
    return values.map { (value: Int) -> Int in print(value); return value }.reduce(0, +)
}

print(quiet([1, 2, 3]))
print(noisy([1, 2, 3]))
