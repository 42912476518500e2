// Checks that a script's own generator gives the values that it gives under Swift.
struct Mixer: RandomNumberGenerator {
    var state: UInt64
    mutating func next() -> UInt64 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return state ^ state >> 29
    }
}
var mixer = Mixer(state: 7)
for _ in 0..<3 {
    print(Int.random(in: 0..<100, using: &mixer), Int.random(in: -5...5, using: &mixer), Bool.random(using: &mixer))
    print(UInt8.random(in: 0...255, using: &mixer), Int16.random(in: -300..<300, using: &mixer), Int.random(in: .min ... .max, using: &mixer))
    print(Double.random(in: 0..<1, using: &mixer), Double.random(in: -2...2, using: &mixer), Float.random(in: 1..<9, using: &mixer))
    print((1...8).shuffled(using: &mixer), "abcdef".randomElement(using: &mixer)!)
}
print((0..<50).allSatisfy { _ in (1...6).contains(Int.random(in: 1...6)) }, [1, 2, 3].shuffled().sorted())
