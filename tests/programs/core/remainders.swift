// Remainders by constants take short cuts. They must agree with the processor's division at every edge.

@inline(never) func reference(_ a: Int, _ b: Int) -> Int { a &- a / b &* b }

var samples = [0, Int.min, Int.max]
for shift in 0..<63 {
    for offset in -2...2 { samples += [1 << shift &+ offset, offset &- 1 << shift] }
}
for divisor in [3, 7, 10, 24, 1_000_000_007, 0x7FFF_FFFF, 0xFFFF_FFFF, 0x1FFF_FFFF_FFFF_FFFF] {
    for factor in [1, 2, -1, divisor, divisor + 1, divisor + 2, Int.max / divisor, Int.min / divisor] {
        for offset in -1...1 { samples.append(divisor &* factor &+ offset) }
    }
}

var mistakes = 0, multiples = 0
func expect(_ x: Int, _ divisor: Int, _ remainder: Int) {
    if remainder != reference(x, divisor) { mistakes += 1 }
}
func expect(_ x: Int, _ divisor: Int, _ isMultiple: Bool) {
    if isMultiple != (reference(x, divisor) == 0) { mistakes += 1 }
    if isMultiple { multiples += 1 }
}

@inline(never) func hidden(_ x: Int) -> Int { samples.isEmpty ? 0 : x }
let one = hidden(1), zero = hidden(0)

for x in samples {
    expect(x, 3, x * one % 3)
    expect(x, 10, (x + zero) % 10)
    expect(x, 1_000_000_007, x * one % 1_000_000_007)
    expect(x, 1_000_000_007, (x + zero) % 1_000_000_007)
    expect(x, 0x7FFF_FFFF, x * one % 0x7FFF_FFFF)
    expect(x, 0xFFFF_FFFF, x * one % 0xFFFF_FFFF)
    expect(x, 0x1FFF_FFFF_FFFF_FFFF, x * one % 0x1FFF_FFFF_FFFF_FFFF)
    expect(x, Int.max, x * one % Int.max)
    expect(x, Int.max, (x + zero) % Int.max)
    expect(x, 7, x % 7 == 0)
    expect(x, 24, !(x % 24 != 0))
    expect(x, 3 << 61, x % (3 << 61) == 0)
    if (x % 4 == 3) != (reference(x, 4) == 3) { mistakes += 1 }
    if (x % 4 == 0 ? x / 4 : x / 4 &+ 1) != (x &- reference(x, 4)) >> 2 &+ (x & 3 == 0 ? 0 : 1) { mistakes += 1 }
    for y in samples where y != 0 && y != -1 { expect(x, y, x % y) }
}
print(samples.count, multiples, mistakes)
