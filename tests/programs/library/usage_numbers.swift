// Uses every operation on numbers, truth values and optionals that a survey of public scripts found.
func integers(_ a: Int, _ b: Int) {
    print(a + b, a - b, a * b, a / b, a % b, a & b, a | b, a ^ b, -a, ~a, a << 2, a >> 1, a &- b, a &* b)
    print(a == b, a != b, a < b, a <= b, a > b, a >= b, abs(b - a), min(a, b), max(a, b), max(a, b, 99, 3, 100))
    var c = a
    c += b; c -= 1; c *= 3; c /= 2; c %= 50; c ^= 5
    print(c, Int.max, Int.min, Int(a), a.quotientAndRemainder(dividingBy: b), a.description, a.isMultiple(of: b))
}
integers(17, 5)

func sized(_ a: UInt8, _ b: Int32) {
    var c = a
    c += 1
    print(c + 1, c - 1, c / 2, c & 6, c | 1, c == a, c <= a, c > a, Int(a), UInt16(Int(b)), Int(b) == a, UInt64.max)
    print(a << 9, a >> -1, b << -1, b >> 40, Int8(truncatingIfNeeded: a), a.nonzeroBitCount, b.byteSwapped)
}
sized(200, 77)

func generic<T: BinaryInteger>(_ a: T, _ b: T) -> String {
    "\(a + b) \(a - b) \(a * b) \(a / b) \(a % b) \(a == b) \(a != b) \(a < b) \(T(3).description) \(a.signum())"
}
print(generic(9, 4), generic(UInt16(9), 4))

func sum<T: AdditiveArithmetic>(_ a: T, _ b: T) -> T { a + b }
func negated<T: SignedNumeric>(_ a: T) -> T { -a }
func ordered<T: Comparable>(_ a: T, _ b: T) -> [Bool] { [a < b, a <= b, a > b, a >= b, a == b, a != b] }
func area<T: FloatingPoint>(_ r: T) -> T { r > 0 && r < 9 ? T.pi * r * r / T(2) : r.squareRoot() }
print(sum(1.5, 2), negated(4), ordered("a", "b"), area(2.0), area(Float(16)))

func reals(_ x: Double, _ y: Float) {
    var z = x
    z += 0.25
    print(z + x, z - x, z * x, z / x, Double.pi, Double(3), Double(y), y + 1, Int(z), Int(y), x.squareRoot())
}
reals(2.25, 1.5)

print(Int("42") as Any, Int("2a", radix: 16) as Any, Double("1.5") as Any, Double("x2.5".dropFirst()) as Any)
print(String(255), String(255, radix: 16, uppercase: true), String(-5, radix: 2), String(2.5), String(describing: 7))
print(Array(stride(from: 0, to: 7, by: 3)), Array(stride(from: 6, through: 0, by: -3)))
print(Array(stride(from: 0.0, through: 1, by: 0.25)), Array(stride(from: UInt8(250), through: 255, by: 5)))

var flag = false
flag.toggle()
print(flag && !flag, flag || !flag, flag == true)

let some = Optional(3), none: Int? = nil
print(some == 3, some != none, none == nil, none ?? 0, none ?? some as Any, some.map { $0 + 1 } as Any)
print((1, "a") == (1, "a"), (1, 2, 3) < (1, 2, 4), (2, 0) >= (1, 9))

final class Box {}
let box = Box(), other = Box()
print(box === box, box !== other, ObjectIdentifier(box) == ObjectIdentifier(other))

assert(flag, "holds")
precondition(flag)
if !flag { fatalError("unreachable") }
print(CommandLine.arguments.count, CommandLine.argc, readLine() as Any, separator: "|", terminator: ".\n")
debugPrint("a", 1, some as Any)
