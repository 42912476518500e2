// Checks local functions, local accessors and capture lists.
func parity(_ n: Int) -> (Bool, Int) {
    var calls = 0
    func isEven(_ n: Int) -> Bool { calls += 1; return n == 0 || isOdd(n - 1) }
    func isOdd(_ n: Int) -> Bool { n != 0 && isEven(n - 1) }
    return (isEven(n), calls)
}
print(parity(9))
func escapingLocal() -> (Int) -> Int {
    var total = 0
    func add(_ n: Int) { total += n }
    func addTwice(_ n: Int) -> Int { add(n); add(n); return total }
    return addTwice
}
let adder = escapingLocal()
print(adder(1), adder(5))
func generic<T>(_ value: T, count: inout Int) -> [String] {
    func paired<U>(_ other: U, times: Int = 2) -> String { count += times; return "\(value) \(other)" }
    _ = { count += 100 }()
    return [paired(1), paired("x", times: 5)] + [2.5].map { paired($0) }
}
var count = 0
print(generic("v", count: &count), count)
func accessors() {
    var log: [String] = []
    var base = 1 {
        willSet { log.append("will \(newValue)") }
        didSet { log.append("did \(oldValue)"); if base > 50 { base = 50 } }
    }
    var doubled: Int { get { base * 2 } set { base = newValue / 2 } }
    lazy var heavy: Int = { log.append("heavy"); return doubled + 1 }()
    doubled += 10
    let change = { base *= 20 }
    change()
    print(heavy, heavy, base, log)
    heavy += 1
    print(heavy)
}
accessors()
final class Owner {
    var value = 1
    func readers() -> [() -> Int] {
        [{ [value] in value }, { [weak self] in self?.value ?? -1 }, { [copy = value * 2] in copy }]
    }
}
var owner: Owner? = Owner()
let readers = owner!.readers()
owner!.value = 5
print(readers.map { $0() })
owner = nil
print(readers.map { $0() })
struct Tally {
    var total = 0
    static let unit = 3
    mutating func add(_ values: [Int]) { values.forEach { total += $0 * Self.unit } }
    static func scaled(_ values: [Int]) -> [Int] { values.map { $0 * unit + self.unit } }
}
var tally = Tally()
tally.add([1, 2])
print(tally.total, Tally.scaled([1]))
