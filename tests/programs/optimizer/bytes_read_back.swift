// A byte that a loop stores is seen by the next turn's load: an optional's tag, a Bool, and both kinds of small integer.
struct Last { var width = 0, flag = false, unsigned: UInt8 = 0, signed: Int8 = 0 }

@inline(never) func rises(_ values: [Int], _ previous: inout Int?, _ total: inout Int) {
    previous = nil
    for value in values where value >= 0 {
        let earlier = previous
        previous = value * 3
        if let first = earlier, value * 3 - first > 500 { total = (total * 3 + value * 3 - first) & 0xffff }
    }
}

@inline(never) func changes(_ values: [Int], _ last: inout Last, _ bytes: inout [UInt8]) -> Int {
    var count = 0
    last = Last()
    bytes[1] = 0
    for value in values where value >= 0 {
        let (earlier, byte) = (last, bytes[1])
        last = Last(width: value, flag: true, unsigned: 7, signed: -7)
        bytes[1] = 9
        if earlier.flag { count += 1 }
        count += Int(earlier.unsigned) * 10 - Int(earlier.signed) * 1000 + Int(byte) * 100_000
    }
    return count
}

let values = [1, 900, -3, 2000, CommandLine.arguments.count]
var previous: Int?, last = Last(), bytes: [UInt8] = [0, 0], total = 0, count = 0
for _ in 0..<3000 {
    rises(values, &previous, &total)
    count += changes(values, &last, &bytes)
}
print(total, count)
