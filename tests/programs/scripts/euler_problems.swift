// Number puzzles in a plain loop-heavy style.
func gcd(_ a: Int, _ b: Int) -> Int { return b == 0 ? a : gcd(b, a % b) }

extension Int {
    var isPalindrome: Bool {
        var n = self, r = 0
        while n > 0 { r = r * 10 + n % 10; n /= 10 }
        return r == self
    }
    var squared: Int { self * self }
    mutating func collatzStep() { self = isMultiple(of: 2) ? self / 2 : 3 * self + 1 }
    func times(_ body: () -> ()) { for _ in 0..<self { body() } }
}

func sieve(upTo n: Int) -> [Int] {
    var composite = [Bool](repeating: false, count: n + 1)
    var primes = [Int]()
    for i in 2...n {
        if composite[i] { continue }
        primes.append(i)
        var j = i * i
        while j <= n { composite[j] = true; j += i }
    }
    return primes
}

print("1:", (1..<1000).filter { $0 % 3 == 0 || $0 % 5 == 0 }.reduce(0, +))

var n = 600851475143, factor = 2
while factor * factor <= n {
    if n % factor == 0 { n /= factor } else { factor += 1 }
}
print("3:", n)

var largest = 0
outer: for a in (100...999).reversed() {
    for b in (a...999).reversed() {
        if a * 999 < largest { break outer }
        if a * b <= largest { continue outer }
        if (a * b).isPalindrome { largest = a * b }
    }
}
print("4:", largest)
print("5:", (1...20).reduce(1) { $0 / gcd($0, $1) * $1 })
print("6:", (1...100).reduce(0, +).squared - (1...100).map { $0.squared }.reduce(0, +))
let primes = sieve(upTo: 110_000)
print("7:", primes[10_000])

search: do {
    for a in 1..<333 {
        for b in a..<500 where a.squared + b.squared == (1000 - a - b).squared {
            print("9:", a * b * (1000 - a - b))
            break search
        }
    }
    print("none")
}

var record = (start: 1, steps: 0)
for start in 1..<10_000 {
    var value = start, steps = 0
    while value != 1 { value.collatzStep(); steps += 1 }
    if steps > record.steps { record = (start, steps) }
}
print("14:", record)
var h = 0
5.times { h = h &* 6364136223846793005 &+ 1442695040888963407 }
print(h, h >> 60, ~h & 0xFF, 0b1010 ^ 0o17, -7 / 2, -7 % 2, 1 << 10)
