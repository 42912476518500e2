// Phantom types keep metres and feet apart; a fraction type is fully numeric.
protocol Unit { static var symbol: String { get }; static var inMetres: Double { get } }
enum Metre: Unit { static let symbol = "m", inMetres = 1.0 }
enum Foot: Unit { static let symbol = "ft"; static let inMetres = 0.3048 }

struct Length<U: Unit>: Comparable, AdditiveArithmetic, ExpressibleByFloatLiteral, CustomStringConvertible {
    var value: Double
    init(_ value: Double) { self.value = value }
    init(floatLiteral value: Double) { self.init(value) }
    static var zero: Self { 0.0 }
    static func + (a: Self, b: Self) -> Self { .init(a.value + b.value) }
    static func - (a: Self, b: Self) -> Self { .init(a.value - b.value) }
    static func < (a: Self, b: Self) -> Bool { a.value < b.value }
    func converted<V>(to _: V.Type = V.self) -> Length<V> { Length<V>(value * U.inMetres / V.inMetres) }
    var description: String { "\(value) \(U.symbol)" }
}
extension Length where U == Metre { var kilometres: Double { value / 1000 } }
extension Double { var feet: Length<Foot> { Length(self) } }

struct Fraction: SignedNumeric, Comparable, Hashable {
    let n: Int, d: Int
    init(_ n: Int, _ d: Int = 1) {
        var (a, b) = (abs(n), abs(d))
        while b != 0 { (a, b) = (b, a % b) }
        self.n = n / a * d.signum()
        self.d = abs(d) / a
    }
    init(integerLiteral value: Int) { self.init(value) }
    init?<T: BinaryInteger>(exactly source: T) {
        guard let n = Int(exactly: source) else { return nil }
        self.init(n)
    }
    var magnitude: Fraction { Fraction(abs(n), d) }
    static func + (a: Self, b: Self) -> Self { Self(a.n * b.d + b.n * a.d, a.d * b.d) }
    static func - (a: Self, b: Self) -> Self { Self(a.n * b.d - b.n * a.d, a.d * b.d) }
    static func * (a: Self, b: Self) -> Self { Self(a.n * b.n, a.d * b.d) }
    static func / (a: Self, b: Self) -> Self { Self(a.n * b.d, a.d * b.n) }
    static func *= (a: inout Self, b: Self) { a = a * b }
    static func < (a: Self, b: Self) -> Bool { a.n * b.d < b.n * a.d }
}

func horner<T: Numeric>(_ coefficients: [T], at x: T) -> T { coefficients.reduce(0) { $0 * x + $1 } }

var track: Length<Metre> = 400.0
track += 1000.0.feet.converted()
print(track, track.kilometres, track.converted(to: Foot.self) > 2000.0, [Length<Foot>(1.5), 2.5].reduce(.zero, +))
print(max(1.0.feet, 3.0), (1.0.feet...2.0.feet).contains(1.5))
let half: Fraction = 1 / 2
print(horner([3, -2, 1], at: half), horner([3, -2, 1], at: 0.5), horner([3, -2, 1], at: 2))
var harmonic = Fraction.zero
for i in 1...10 { harmonic += Fraction(1, i) }
print(harmonic, abs(-half) == half, -half <= 0, [half, 1 / 3, 2].sorted().map(\.d))
