// A guarded sum loses its branch. One that feeds its own test keeps it.
// CHECK: func @total
// CHECK: greater
// CHECK-NOT: cond_br
// CHECK: and
// CHECK-NEXT: add
// CHECK: func @reduced
// CHECK: greater
// CHECK-NEXT: cond_br
@inline(never) func total(_ values: [Int], _ limit: Int) -> Int {
    var sum = 0
    for value in values where value > limit { sum += value }
    return sum
}

@inline(never) func reduced(_ start: Int, _ limit: Int) -> Int {
    var value = start
    for _ in 0..<100 where value > limit { value -= 3 }
    return value
}

let count = CommandLine.arguments.count
print(total([count], count), reduced(count, count))
