// Checks that variables die, and deferred code runs, in reverse order on every way out of a scope.
final class Loud {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("deinit", name) }
}
struct Stop: Error {}
func leave(_ how: Int) throws -> Int {
    let first = Loud("first")
    defer { print("defer", first.name) }
    var second = Loud("second")
    outer: for round in 0..<2 {
        let third = Loud("third \(round)")
        defer { print("defer", third.name) }
        repeat {
            let fourth = Loud("fourth")
            switch how {
            case 0: return fourth.name.count
            case 1: throw Stop()
            case 2: break outer
            case 3: continue outer
            default: second = Loud("replacement")
            }
        } while false
    }
    return second.name.count
}
for how in 0..<5 { print(how, (try? leave(how)) ?? -1) }
func late(_ flag: Bool) {
    let chosen: Loud
    if flag { chosen = Loud("yes") } else { chosen = Loud("no") }
    let show = { print(chosen.name) }
    show()
    guard let found = flag ? Loud("guarded") : nil else { return print("absent") }
    if let inner = Optional(Loud("inner")), inner.name.isEmpty { print("never") } else { print("else") }
    _ = Loud("discarded")
    print("end", found.name)
}
late(true)
late(false)
func counted() -> Int {
    var total = 1
    defer { total = 100 }
    block: do {
        defer { total += 1 }
        if total == 1 { break block }
        total = 50
    }
    return total
}
print(counted())
defer { print("top-level defer") }
let survivor = Loud("survivor")
print("last", survivor.name)
