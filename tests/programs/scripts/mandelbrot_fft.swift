// Complex numbers, generic over their floating-point type.
import Foundation

struct Complex<T: FloatingPoint>: Equatable {
    var re: T, im: T
    init(_ re: T, _ im: T = 0) { self.re = re; self.im = im }
    var normSquared: T { re * re + im * im }
    var magnitude: T { normSquared.squareRoot() }
    static func + (a: Self, b: Self) -> Self { Self(a.re + b.re, a.im + b.im) }
    static func - (a: Self, b: Self) -> Self { Self(a.re - b.re, a.im - b.im) }
    static func * (a: Self, b: Self) -> Self { Self(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re) }
}
extension Complex where T == Double {
    init(angle: Double) { self.init(cos(angle), sin(angle)) }
}

func escapeTime<T: BinaryFloatingPoint>(_ c: Complex<T>, limit: Int) -> Int? {
    var z = Complex<T>(0)
    for i in 0..<limit {
        if z.normSquared > 4.0 { return i }
        z = z * z + c
    }
    return nil
}

let shades = Array(" .:-=+*%")
for y in stride(from: Float(-1), through: 1, by: 0.25) {
    var row = ""
    for x in stride(from: Float(-2), to: 0.6, by: 0.0625) {
        row.append(escapeTime(Complex(x, y), limit: 40).map { shades[min($0 / 2, shades.count - 1)] } ?? "@")
    }
    print(row + "|")
}

func fft(_ x: [Complex<Double>]) -> [Complex<Double>] {
    let n = x.count
    guard n > 1 else { return x }
    let even = fft(stride(from: 0, to: n, by: 2).map { x[$0] })
    let odd = fft(x.enumerated().filter { $0.offset % 2 == 1 }.map(\.element))
    let twiddled = odd.indices.map { Complex(angle: -2 * Double.pi * Double($0) / Double(n)) * odd[$0] }
    return zip(even, twiddled).map(+) + zip(even, twiddled).map(-)
}

let signal = (0..<16).map { i -> Complex<Double> in
    let t = Double(i) / 16
    return Complex(sin(2 * .pi * 3 * t) + 0.5 * cos(2 * .pi * 5 * t))
}
print(fft(signal).prefix(8).map { String(format: "%.2f", $0.magnitude) }.joined(separator: " "))

func simpson(_ f: (Double) -> Double, _ range: ClosedRange<Double>, n: Int = 100) -> Double {
    let h = (range.upperBound - range.lowerBound) / Double(n)
    let inner = (1..<n).map { f(range.lowerBound + Double($0) * h) * ($0 % 2 == 1 ? 4 : 2) }.reduce(0, +)
    return h / 3 * (f(range.lowerBound) + inner + f(range.upperBound))
}
print(String(format: "%.6f %.6f %.6f", simpson(sin, 0...Double.pi), simpson(exp, 0...1) + 1 - M_E, simpson({ 1 / $0 }, 1...2)))
print(Double.ulpOfOne, Float.greatestFiniteMagnitude, (0.0 / 0.0).isNaN, 1.0.nextUp, Double(Float(1) / 3), 2.5.sign, 10.0.exponent)
