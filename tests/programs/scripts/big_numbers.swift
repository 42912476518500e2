// Schoolbook arithmetic on arrays of digits.
struct Big {
    private static let base = 1_000_000
    private var limbs: [Int]

    init(_ value: Int) {
        var value = value
        limbs = []
        repeat {
            limbs.append(value % Big.base)
            value /= Big.base
        } while value > 0
    }

    private init(carrying raw: [Int]) {
        var carry = 0
        limbs = raw.map { limb in
            let (q, r) = (limb + carry).quotientAndRemainder(dividingBy: Self.base)
            carry = q
            return r
        }
        while carry > 0 { limbs.append(carry % Self.base); carry /= Self.base }
        while limbs.count > 1 && limbs.last == 0 { limbs.removeLast() }
    }

    static func + (a: Big, b: Big) -> Big {
        let n = max(a.limbs.count, b.limbs.count)
        func limb(_ x: Big, _ i: Int) -> Int { i < x.limbs.count ? x.limbs[i] : 0 }
        return Big(carrying: (0..<n).map { limb(a, $0) + limb(b, $0) })
    }

    static func * (a: Big, b: Big) -> Big {
        var raw = [Int](repeating: 0, count: a.limbs.count + b.limbs.count)
        for (i, x) in a.limbs.enumerated() {
            for (j, y) in b.limbs.enumerated() { raw[i + j] += x * y }
        }
        return Big(carrying: raw)
    }

    func power(_ n: Int) -> Big {
        if n == 0 { return Big(1) }
        let half = power(n >> 1)
        return n & 1 == 1 ? half * half * self : half * half
    }

    var digitSum: Int {
        limbs.reduce(0) { sum, limb in
            var (sum, limb) = (sum, limb)
            while limb != 0 { sum += limb % 10; limb /= 10 }
            return sum
        }
    }

    var text: String {
        var s = "\(limbs[limbs.count - 1])"
        for limb in limbs.dropLast().reversed() {
            let digits = String(limb)
            s += String(repeating: "0", count: 6 - digits.count) + digits
        }
        return s
    }
}

print((1...50).map(Big.init).reduce(Big(1), *).text)
print(Big(2).power(1000).digitSum)
var (a, b) = (Big(0), Big(1))
for _ in 0..<300 { (a, b) = (b, a + b) }
print(a.text)
