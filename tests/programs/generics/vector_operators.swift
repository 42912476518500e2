precedencegroup PowerPrecedence { higherThan: MultiplicationPrecedence associativity: right }
precedencegroup PipePrecedence { lowerThan: TernaryPrecedence higherThan: AssignmentPrecedence associativity: left }
infix operator ** : PowerPrecedence
infix operator **= : AssignmentPrecedence
infix operator |> : PipePrecedence
infix operator •: MultiplicationPrecedence
prefix operator √
postfix operator %
func ** <T: Numeric>(base: T, power: Int) -> T { (0..<power).reduce(1) { r, _ in r * base } }
func **= <T: Numeric>(base: inout T, power: Int) { base = base ** power }
func |> <A, B>(value: A, f: (A) throws -> B) rethrows -> B { try f(value) }
prefix func √ <T: FloatingPoint>(x: T) -> T { x.squareRoot() }
postfix func % (x: Double) -> Double { x / 100 }
struct Vector<Scalar: Numeric>: Equatable, AdditiveArithmetic, ExpressibleByArrayLiteral {
    var x, y: Scalar
    static var zero: Vector { [0, 0] }
    static func + (a: Self, b: Self) -> Self { [a.x + b.x, a.y + b.y] }
    static func - (a: Self, b: Self) -> Self { [a.x - b.x, a.y - b.y] }
    static func • (a: Self, b: Self) -> Scalar { a.x * b.x + a.y * b.y }
    func callAsFunction(scaledBy k: Scalar = 2) -> Self { [x * k, y * k] }
}
extension Vector { init(arrayLiteral parts: Scalar...) { self.init(x: parts[0], y: parts[1]) } }
extension Vector where Scalar: FloatingPoint { var length: Scalar { √(self • self) } }
extension Vector: Hashable where Scalar: Hashable {}
extension Vector: Comparable where Scalar: Comparable { static func < (a: Self, b: Self) -> Bool { a • a < b • b } }
var v: Vector = [3.0, 4.0]
v += v(scaledBy: 50%)
var n = 2 ** 3 ** 2; n **= 2
print(v, v.length, n, Set<Vector<Int>>([[1, 2], [1, 2]]), max(v, v()) |> { $0.x } |> String.init(describing:))
