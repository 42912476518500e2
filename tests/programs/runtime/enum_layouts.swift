// Every way of laying out an enum agrees between concrete code, generic code and default printing.
final class Token {}
enum Mixed { case none, flag(Bool), small(Int8, Int16, Float), real(Double), text(String), pair(Int?, Bool?) }
enum Narrow { case byte(UInt8), short(Int16), both(Int8, Int8), neither }
enum Spare { case first, held(Token), second, third }
enum Reals { case one(Double), two(Double, Double) }
indirect enum Cells<T> { case empty, leaf(T), gap, pair(Cells, Cells) }
enum Partly { case number(Int); indirect case wrapped(Partly?) }
enum Single { case only(Int, String) }
enum Unit { case only }

@inline(never) func wrap<T>(_ value: T) -> [T??] { [value, .some(nil), nil] }
func name(_ spare: Spare??) -> String {
    switch spare {
    case .first??: return "first"
    case .held??: return "held"
    case .second??: return "second"
    case .third??: return "third"
    case .some(nil): return "inner nil"
    case nil: return "nil"
    }
}
func total(_ mixed: Mixed) -> Double {
    switch mixed {
    case .none: return 0
    case .flag(let flag): return flag ? 1 : 2
    case let .small(a, b, c): return Double(a) + Double(b) + Double(c)
    case .real(let real): return real
    case .text(let text): return Double(text.count)
    case let .pair(a, b): return Double(a ?? -1) + (b == nil ? 0.5 : 0)
    }
}
func size<T>(_ cells: Cells<T>) -> Int {
    switch cells {
    case .empty: return 0
    case .gap: return 10
    case .leaf: return 1
    case let .pair(left, right): return size(left) + size(right)
    }
}
let all: [Mixed] = [.none, .flag(true), .small(-1, -300, 0.5), .real(-2.5), .text("long enough for the heap"), .pair(4, nil)]
for mixed in all { print(wrap(mixed), total(wrap(mixed)[0]!!)) }
for narrow in [Narrow.byte(200), .short(-2), .both(-1, 2), .neither] { print(wrap(narrow)) }
for spare in [Spare.first, .held(Token()), .second, .third] { print(wrap(spare).map(name)) }
let tree = Cells.pair(.leaf("a"), .pair(.gap, .empty))
print(wrap(tree), size(tree), size(wrap(Cells<Int>.gap)[0]!!))
print(wrap(Reals.two(1, 2)), wrap(Partly.wrapped(.wrapped(.number(3)))))
print(wrap(Single.only(1, "x")), wrap(Unit.only), wrap(()), wrap(true), wrap((1, false)))
