enum Solver {
    enum Problem: Error { case noBracket(Double, Double), tooSlow(steps: Int) }
    static var evaluations = 0
    static let tolerance = 1e-10
    static func bisect(_ f: (Double) -> Double, in range: ClosedRange<Double>, limit: Int = 100) throws -> Double {
        var (low, high) = (range.lowerBound, range.upperBound)
        guard f(low) * f(high) < 0 else { throw Problem.noBracket(low, high) }
        for _ in 1...limit {
            let mid = (low + high) / 2
            evaluations += 1
            if high - low < tolerance { return mid }
            if f(low) * f(mid) <= 0 { high = mid } else { low = mid }
        }
        throw Problem.tooSlow(steps: limit)
    }
    static func derivative(of f: @escaping (Double) -> Double, h: Double = tolerance * 1e4) -> (Double) -> Double { { (f($0 + h) - f($0 - h)) / (2 * h) } }
}
func polynomial(_ coefficients: Double...) -> (Double) -> Double { return { x in coefficients.reduce(0) { $0 * x + $1 } } }
func simpson(_ a: Double, _ b: Double, n: Int = 8, f: (Double) -> Double) -> Double {
    let h = (b - a) / Double(n)
    let total = (1..<n).reduce(f(a) + f(b)) { sum, i in
        let weight: Double = i % 2 == 1 ? 4 : 2
        return sum + f(a + Double(i) * h) * weight
    }
    return total * h / 3
}
let cubic = polynomial(1, 0, -2, -5)
print(try Solver.bisect(cubic, in: 2...3), Solver.evaluations, Solver.derivative(of: cubic)(2).rounded())
for attempt in [{ try Solver.bisect(cubic, in: 0...1) }, { try Solver.bisect(cubic, in: 0...9, limit: 5) }] {
    do { _ = try attempt() } catch let problem as Solver.Problem { print(problem) }
}
print(simpson(0, 1) { 4 / (1 + $0 * $0) }, simpson(0, 2, n: 2, f: cubic), 1 / 3.0, 2e20, -0.0, Double.infinity)
