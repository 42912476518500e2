struct Fraction {
    private(set) var top: Int, bottom: Int
    init?(_ top: Int, over bottom: Int) {
        if bottom == 0 { return nil }
        func gcd(_ a: Int, _ b: Int) -> Int { b == 0 ? abs(a) : gcd(b, a % b) }
        let divisor = gcd(top, bottom) * (bottom < 0 ? -1 : 1)
        (self.top, self.bottom) = (top / divisor, bottom / divisor)
    }
    init(_ whole: Int) { self.init(whole, over: 1)! }
    static let zero = Fraction(0), one = Fraction(1)
    var text: String { bottom == 1 ? "\(top)" : "\(top)/\(bottom)" }
    var value: Double { get { Double(top) / Double(bottom) } set(v) { self = Fraction(Int(v * 1000), over: 1000)! } }
    static func + (a: Fraction, b: Fraction) -> Fraction { Fraction(a.top * b.bottom + b.top * a.bottom, over: a.bottom * b.bottom)! }
    static func += (a: inout Fraction, b: Fraction) { a = a + b }
    static prefix func - (a: Fraction) -> Fraction { .init(-a.top, over: a.bottom)! }
    mutating func invert() { swap(&top, &bottom) }
}
var harmonic = Fraction.zero
for n in 1...10 { harmonic += Fraction(1, over: n)! }
print(harmonic.text, harmonic.value, (-harmonic).text)
var golden = Fraction.one
for _ in 0..<15 { golden.invert(); golden += .one }
print(golden, Fraction(1, over: 0) as Any)
golden.value *= 2
print(golden.text, (1...4).compactMap { Fraction($0, over: $0 - 2) }.reduce(.zero, +).text)
