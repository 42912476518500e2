#!/usr/bin/env apus
// Less common ways to write ordinary things.
import Swift

/* A comment /* inside a comment */ ends here. */
precedencegroup PowerPrecedence {
    associativity: right
    higherThan: MultiplicationPrecedence
}
infix operator ** : PowerPrecedence
prefix operator √
postfix operator °
func ** (base: Int, power: Int) -> Int { power == 0 ? 1 : base * base ** (power - 1) }
prefix func √ (value: Double) -> Double { value.squareRoot() }
postfix func ° (value: Int) -> Int { value % 360 }
print(2 ** 3 ** 2, √16, 725°)

let π = 3.0, 🐕 = "dog", `default` = 0b101 + 0o17 + 0xf_f; var low, high: Int
low = -1_000; high = 007
print(π, 🐕, `default`, low, high, 0x1.8p1, 1e3, 2.5e-1)

let nested = ((1, 2), (x: 3, y: (4, 5)))
print(nested.0.1, nested.1.y.0)

print(#"raw \n "quoted" \#(low)"#, "\u{48}\t\"\\", "outer \("inner \(high + 1)")")
print("""
    first \
    still first
      indented "\(low)"

    last
    """)

#if os(Linux) && !DEBUG
print("linux")
#elseif canImport(UIKit)
print("phone")
#else
print("other")
#endif
if #available(macOS 13, *) { print("available") }

protocol Named: class { var name: String { get } }
final class Person: Named {
    @available(*, deprecated, message: "an old name")
    public private(set) var name = "Ada"
}
print(Person().name)

struct Bag {
    var set = [1, 2, 3]
    var count: Int { self.set.count }
    func index(for value: Int, in range: Range<Int>) -> Int { range.lowerBound + value }
}
let find = Bag().index(for:in:)
print(Bag().count, find(1, 4..<9))

var open = 1, prefix = 2
open += prefix
let operations: [(Int, Int) -> Int] = [(+), (*), (-)]
print(operations.map { $0(open, prefix) })

search: for var row in [1, 2, 3].filter { $0 > 1 } {
    row *= 10
    switch row {
    case ..<25: print("small"); continue search
    #if DEBUG
    case 30: print("debug")
    #endif
    default: print(row); break search
    }
}

func twice(_ first: () -> Int, then second: (Int) -> Int) -> Int { second(first()) }
print(twice { 4 } then: { $0 * 2 })
let total = [1, 2, 3]
    .map { (value: Int) -> Int in value * value }
    .reduce(0, +)
    - 4
print(total, Array<Array<Int>>().count, [Int: [Int?]]().count, [(Int) -> Int]().count)
