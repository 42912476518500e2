// Competitive style: a Fenwick tree, modular powers and binary search.
import Glibc

func readInts() -> [Int] { readLine()!.split(separator: " ").map { Int(String($0))! } }
func readPair() -> (Int, Int) { let a = readInts(); return (a[0], a[1]) }

let MOD = 1_000_000_007
infix operator **: MultiplicationPrecedence
func ** (b: Int, e: Int) -> Int {
    var (r, b, e) = (1, b % MOD, e)
    while e > 0 { if e & 1 != 0 { r = r * b % MOD }; b = b * b % MOD; e >>= 1 }
    return r
}

struct Fenwick<T: AdditiveArithmetic> {
    var t: ContiguousArray<T>
    init(_ n: Int) { t = .init(repeating: .zero, count: n + 1) }
    mutating func add(_ i: Int, _ x: T) { var i = i + 1; while i < t.count { t[i] += x; i += i & -i } }
    func sum(_ r: Range<Int>) -> T {
        func p(_ i: Int) -> T { i == 0 ? .zero : t[i] + p(i & (i - 1)) }
        return p(r.upperBound) - p(r.lowerBound)
    }
}

func chmax<T: Comparable>(_ a: inout T, _ b: T) { if b > a { a = b } }

func main() {
    let (N, Q) = readPair()
    var A = readInts()
    var bit = Fenwick<Int64>(N)
    A.enumerated().forEach { bit.add($0.offset, Int64($0.element)) }
    var out = [String]()
    for _ in 0..<Q {
        let q = readInts()
        if q[0] == 1 {
            bit.add(q[1] - 1, Int64(q[2] - A[q[1] - 1]))
            A[q[1] - 1] = q[2]
        } else {
            out.append(bit.sum(q[1] - 1..<q[2]).description)
        }
    }
    print(out.joined(separator: "\n"))

    var tails = [Int]()
    for a in A {
        var (lo, hi) = (0, tails.count)
        while lo < hi { let m = (lo + hi) / 2; if tails[m] < a { lo = m + 1 } else { hi = m } }
        if lo == tails.count { tails.append(a) } else { tails[lo] = a }
    }
    var best = Int.min
    for mask in 1..<1 << N where mask.nonzeroBitCount == 3 {
        chmax(&best, (0..<N).filter { mask >> $0 & 1 == 1 }.map { A[$0] }.reduce(0, ^))
    }
    print(tails.count, best, 2 ** 1_000_000, 3 * (3 ** (MOD - 2)) % MOD, Int(sqrt(Double(MOD))), Int(log2(1024.0)))
    print(Int.max.multipliedReportingOverflow(by: 2).overflow, MOD.leadingZeroBitCount, String(N, radix: 2))
    if best > 0 { exit(0) }
    print("unreachable")
}
main()
