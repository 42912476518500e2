// The numeric and logical operations that a survey of public scripts found. `uses:` names rows of rows.tsv.
import Foundation

var n = 17, x = 2.5, flag = true
let m = 5, byte = UInt8(m)  // uses: SizedInt.init(_:) from Int
print(n + m, n - m, n * m)  // uses: Int operator +; Int operator -; Int operator *; print(_:separator:terminator:)
print(n / m, n % m, -n)  // uses: Int operator /; Int operator %; SignedNumeric operator -
print(n == m, n != m, n < m)  // uses: Int operator ==; Int operator !=; Int operator <
print(n > m, n <= m, n >= m)  // uses: Int operator >; Int operator <=; Int operator >=
print(n & m, n | m, n ^ m)  // uses: Int operator &; Int operator |; Int operator ^
n += 9; n -= 1; n *= 4  // uses: Int operator +=; Int operator -=; Int operator *=
n /= 3; n %= 20; n ^= 6  // uses: Int operator /=; Int operator %=; Int operator ^=
print(max(n, m), min(n, m), abs(m - n))  // uses: max(_:_:); min(_:_:); abs(_:)
print(Int.max, Int.min)  // uses: SignedInteger.max; SignedInteger.min
print(Int("42")!, Int("ff", radix: 16)!)  // uses: Int.init(_:) from String; Int.init(_:radix:)
print(Int(x), Int(byte))  // uses: Int.init(_:) from Double; Int.init(_:) from sized int
print(Int(n), Int(Float(1.5)))  // uses: Int.init(_:) from Int; Int.init(_:) from other
print(n.quotientAndRemainder(dividingBy: 4))  // uses: BinaryInteger.quotientAndRemainder(dividingBy:)

var small: UInt8 = 200
small += byte  // uses: SizedInt operator +=
print(small + 1, small - 1, small / 2)  // uses: SizedInt operator +; SizedInt operator -; SizedInt operator /
print(small & 7, small | 2)  // uses: SizedInt operator &; SizedInt operator |
print(small == byte, small <= byte, small > byte)  // uses: SizedInt operator ==; SizedInt operator <=; SizedInt operator >

x += 0.25  // uses: Double operator +=
print(x + 1, x - 1)  // uses: Double operator +; Double operator -
print(x * x, x / 2, Float(0.1) + 0.2)  // uses: Double operator *; Double operator /; Float operator +
print(Double(n), Double(Float(0.5)))  // uses: Double.init(_:) from Int; Double.init(_:) from other
print(Double("1.5")!, Double("x2e3".dropFirst())!)  // uses: Double.init(_:) from String; Double.init(_:) from Substring
print(Double.pi, x.squareRoot())  // uses: Double.pi; FloatingPoint.squareRoot()

func sum<T: AdditiveArithmetic>(_ a: T, _ b: T) -> T { a + b }  // uses: AdditiveArithmetic operator +

func integers<T: BinaryInteger>(_ a: T) {
    let b = T(m)  // uses: BinaryInteger.init(_:)
    print(a + b, a - b, a * b)  // uses: BinaryInteger operator +; BinaryInteger operator -; BinaryInteger operator *
    print(a / b, a % b, a.description)  // uses: BinaryInteger operator /; BinaryInteger operator %; BinaryInteger.description
    print(a == b, a != b, a < b)  // uses: BinaryInteger operator ==; BinaryInteger operator !=; BinaryInteger operator <
}

func bits<T: FixedWidthInteger>(_ a: T) {
    print(a << 1, a >> 2, ~a)  // uses: FixedWidthInteger operator <<; FixedWidthInteger operator >>; FixedWidthInteger operator ~
    print(1 &- a, a &* a)  // uses: FixedWidthInteger operator &-; FixedWidthInteger operator &*
}

func reals<T: FloatingPoint>(_ a: T) {
    let b = T(m), pi = T.pi  // uses: FloatingPoint.init(_:); FloatingPoint.pi
    print(a * pi, a / b)  // uses: FloatingPoint operator *; FloatingPoint operator /
    print(a < b, a > b)  // uses: FloatingPoint operator <; FloatingPoint operator >
}

func order<T: Comparable>(_ a: T, _ b: T) {
    print(a == b, a != b)  // uses: Equatable operator ==; Equatable operator !=
    print(a < b, a > b)  // uses: Comparable operator <; Comparable operator >
    print(a <= b, a >= b)  // uses: Comparable operator <=; Comparable operator >=
    print(a..<b, a...b)  // uses: Comparable operator ..<; Comparable operator ...
}

print(sum(x, 1))
integers(Int16(n))
bits(small)
reals(Float(x))
order("a", "b")

flag.toggle()  // uses: Bool.toggle()
print(!flag, flag == false)  // uses: Bool operator !; Bool operator ==
print(flag && n > 0, flag || n > 0)  // uses: Bool operator &&; Bool operator ||
let maybe = Optional(n)  // uses: Optional.init(_:)
print(maybe == 1, maybe != nil, (n, m) == (n, 0))  // uses: Optional operator ==; Optional operator !=; operator ==
print(maybe.map { $0 + 1 } ?? 0)  // uses: Optional.map(_:); operator ??

final class Box {}
let box = Box()
print(box === box, box !== Box())  // uses: operator ===; operator !==
assert(n > 0)  // uses: assert(_:_:file:line:)
precondition(m > 0, "positive")  // uses: precondition(_:_:file:line:)
if n < 0 { fatalError("negative") }  // uses: fatalError(_:file:line:)
print(CommandLine.arguments.count, CommandLine.argc)  // uses: CommandLine.arguments; CommandLine.argc

print(pow(x, 2), pow(2, m), ceil(x), floor(x))  // uses: pow(_:_:); ceil(_:); floor(_:)
print(sin(x), cos(x), log2(x), atan2(x, 1))  // uses: sin(_:); cos(_:); log2(_:); atan2(_:_:)
print(arc4random_uniform(1), type(of: arc4random()))  // uses: arc4random_uniform(_:); arc4random()
let before = Date(), start = DispatchTime.now()  // uses: Date.init(); DispatchTime.now()
print(before.timeIntervalSince1970 > 1e9, start.uptimeNanoseconds > 0)  // uses: Date.timeIntervalSince1970; DispatchTime.uptimeNanoseconds
print(before < before + 1, before.timeIntervalSince(before))  // uses: Date operator <; Date.timeIntervalSince(_:)
exit(0)  // uses: exit(_:)
