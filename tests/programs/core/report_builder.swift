protocol Printable { var lines: [String] { get } }
extension Printable { var width: Int { lines.map { $0.count }.max() ?? 0 }; func show() { lines.forEach { print($0) } } }
extension String: Printable { var lines: [String] { [self] }
    static func * (text: String, n: Int) -> String { n <= 0 ? "" : text + text * (n - 1) } }
struct Framed<Inner: Printable>: Printable {
    let inner: Inner; var corner = "+"
    var lines: [String] {
        let edge = corner + "-" * inner.width + corner
        return [edge] + inner.lines.map { "|\($0)\(" " * (inner.width - $0.count))|" } + [edge]
    }
}
struct Stacked<A: Printable, B: Printable>: Printable { let top: A, bottom: B; var lines: [String] { top.lines + bottom.lines } }
extension Printable {
    func framed(_ corner: String = "+") -> Framed<Self> { Framed(inner: self, corner: corner) }
    func above<Other: Printable>(_ other: Other) -> Stacked<Self, Other> { Stacked(top: self, bottom: other) }
}
func describe(_ n: Int) -> String { "int \(n)" }
func describe(_ n: Double) -> String { "double \(n)" }
func describe<T>(_ n: [T]) -> String { "\(n.count) things" }
func describe(_ n: Int?, or fallback: String = "nothing") -> String { n.map(describe) ?? fallback }
describe(1).framed().above(describe(2.5)).above(describe(["a"]).above(describe(nil)).framed("*")).framed("#").show()
print("""
    tab\t"quoted" \(1 + 2) \
    joined \u{41}
      \(#"raw \(not) \#(4 * 4)"#)
    """)
