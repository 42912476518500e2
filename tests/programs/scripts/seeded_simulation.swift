// Monte Carlo estimates and a queue model, from a generator of our own.
import Foundation

struct SplitMix: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        var z = state
        z = (z ^ (z >> 30)) &* 0xBF58_476D_1CE4_E5B9
        z = (z ^ (z >> 27)) &* 0x94D0_49BB_1331_11EB
        return z ^ (z >> 31)
    }
    mutating func unit() -> Double { Double(next() >> 11) * 0x1p-53 }
    mutating func exponential(rate: Double) -> Double { -log(1 - unit()) / rate }
    mutating func normal() -> Double { sqrt(-2 * log(1 - unit())) * cos(2 * .pi * unit()) }
}

var rng = SplitMix(state: 2027)
let trials = 20_000
let inside = (0..<trials).filter { _ in hypot(rng.unit(), rng.unit()) <= 1 }.count
print(String(format: "pi is about %.3f", 4 * Double(inside) / Double(trials)))

var histogram = [Int: Int]()
for _ in 1...2000 { histogram[Int(rng.normal().rounded(.toNearestOrAwayFromZero)), default: 0] += 1 }
for bucket in histogram.keys.min()!...histogram.keys.max()! {
    print(String(format: "%+d", bucket), String(repeating: "*", count: Int(ceil(Double(histogram[bucket] ?? 0) / 40))))
}

var clock = 0.0, freeAt = [0.0, 0.0], waits: [Double] = []
while clock < 500 {
    clock += rng.exponential(rate: 1.5)
    let teller = freeAt.indices.min { freeAt[$0] < freeAt[$1] }!
    let begin = max(clock, freeAt[teller])
    waits.append(begin - clock)
    freeAt[teller] = begin + rng.exponential(rate: 1)
}
waits.sort()
for p in stride(from: 0.5, through: 0.95, by: 0.15) {
    print("p\(Int(round(p * 100))):", (waits[Int(p * Double(waits.count))] * 100).rounded() / 100)
}

let deck = Array(1...10).shuffled(using: &rng)
let roll = Int.random(in: 1...6, using: &rng)
print(deck.sorted() == Array(1...10), (1...6).contains(roll), Double.random(in: 0..<1) < 1, deck.randomElement() != nil)
let f: Float = 0.1
print(f + 0.2, Double(f), Float.pi, 7.5.truncatingRemainder(dividingBy: 2), fmod(-7, 3), atan2(1.0, 1.0) * 4 == .pi)
let started = Date()
print(Date().timeIntervalSince(started) < 5)
