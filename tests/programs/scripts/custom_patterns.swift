// Pattern operators and printing hooks.
struct Predicate<T> {
    let test: (T) -> Bool
    static func ~= (p: Predicate, value: T) -> Bool { p.test(value) }
    static func && (a: Predicate, b: Predicate) -> Predicate { Predicate { a.test($0) && b.test($0) } }
    static prefix func ! (p: Predicate) -> Predicate { Predicate { !p.test($0) } }
}
extension Predicate where T: BinaryInteger {
    static func multiple(of n: T) -> Predicate { Predicate { $0 % n == 0 } }
}
func ~= (prefix: (String) -> Bool, value: String) -> Bool { prefix(value) }
func starts(_ p: String) -> (String) -> Bool { { $0.hasPrefix(p) } }

for n in [3, 5, 7, 15] {
    switch n {
    case Predicate.multiple(of: 3) && .multiple(of: 5): print("fizzbuzz")
    case Predicate<Int>.multiple(of: 3): print("fizz")
    case !Predicate.multiple(of: 5): print(n)
    default: print("buzz")
    }
}
for word in ["--help", "-v", "file"] {
    switch word {
    case starts("--"): print("long option")
    case starts("-"): print("short option")
    default: print("operand")
    }
}

struct Money: CustomStringConvertible, CustomDebugStringConvertible {
    var cents: Int
    var description: String { "€\(cents / 100)" }
    var debugDescription: String { "Money(\(cents))" }
}
struct Invoice { let id: Int; let total: Money; let note: String?; let lines: [(String, Money)] }
class Plain { var x = 1 }
enum Status { case open(Invoice), paid(on: Int, by: String), void }

let invoice = Invoice(id: 7, total: Money(cents: 1250), note: "say \"hi\"", lines: [("tea", Money(cents: 1250))])
print(invoice.total, [invoice.total], Optional(invoice.total) as Any)
debugPrint(invoice.total, "text", 1.0)
print(invoice)
print(Status.open(invoice), [Status.paid(on: 3, by: "Al"), .void], Plain())
