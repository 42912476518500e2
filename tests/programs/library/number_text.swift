// Doubles of every everyday size print their shortest digits, and integers theirs.
var state: UInt64 = 1, digest = 0
func note(_ text: String) { for byte in text.utf8 { digest = digest &* 31 &+ Int(byte) } }
for exponent in UInt64(1005)...1080 {
    for round in 0..<200 {
        state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        let fraction = round == 0 ? 0 : round == 1 ? 1 << 52 - 1 : (state >> (12 + round % 52)) << (round % 52)
        let value = Double(bitPattern: exponent << 52 | fraction)
        note("\(value) \(-(value * 1000).rounded() / 1000) \(Int(truncatingIfNeeded: state) >> (round % 64)) \(state)")
    }
    if exponent % 19 == 0 { print(digest) }
}
print(digest)
