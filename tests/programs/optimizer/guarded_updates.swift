// Guarded arithmetic runs without its branch, and must overflow only where the guard holds.
@inline(never) func gains(_ values: [Int], above floor: Int) -> (total: Int, best: Int?) {
    var total = 0
    var best: Int?
    for value in values where value > floor {
        total += value
        best = max(best ?? value, value)
    }
    return (total, best)
}
print(gains([-5, Int.min, -9, -3], above: -6), gains([Int.max, Int.max], above: Int.max), gains([], above: 0))


@inline(never) func sums(_ values: [Int]) -> [Int] {
    var small = 0, odd = 0, even = Int.max, scaled = 0, bytes: UInt8 = 250
    for value in values where value < 100 && value > -100 { small += value }
    for value in values { if value & 1 == 1 { odd += 1 } else { even -= 1 } }
    for value in values where value >> 8 <= 0 { scaled = value * 4 - scaled }
    for value in values where value > 200 { bytes += 2 }
    return [small, odd, even, scaled, Int(bytes)]
}

print(sums([3, Int.max, 8, -5, Int.max - 1, 0]))
print(sums([]))

@inline(never) func positive(_ values: [Int]) -> Int {
    var sum = 1
    for value in values where value > 0 {
        sum += value  // trap: overflow
    }
    return sum
}

print(positive([Int.min, 4, Int.min]))
print(positive([Int.min, Int.max]))
