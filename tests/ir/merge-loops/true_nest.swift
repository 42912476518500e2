// An inner loop that starts afresh keeps its own header, so that it can be unrolled or vectorized.
// OPTIONS: --function=around
// CHECK-COUNT-2: {{^bb\d+\(}}
@inline(never) func around(_ cells: [Int], _ width: Int) -> Int {
    var sum = 0
    for dy in -1...1 { for dx in -1...1 { sum &+= cells[dy &* width &+ dx &+ 4] } }
    return sum
}
print(around(Array(1...9), CommandLine.arguments.count + 2))
