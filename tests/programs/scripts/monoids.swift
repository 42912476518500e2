// Algebraic structures as protocols, with operators of their own.
precedencegroup CombinePrecedence {
    associativity: left
    higherThan: ComparisonPrecedence
    lowerThan: AdditionPrecedence
}
precedencegroup PipePrecedence { associativity: left higherThan: AssignmentPrecedence lowerThan: TernaryPrecedence }
infix operator <>: CombinePrecedence
infix operator |>: PipePrecedence
prefix operator ∑
postfix operator %%

func |> <A, B>(x: A, f: (A) -> B) -> B { f(x) }
postfix func %% (x: Double) -> Double { x / 100 }

protocol Semigroup { static func <> (lhs: Self, rhs: Self) -> Self }
protocol Monoid: Semigroup { static var empty: Self { get } }

extension Int: Monoid {
    static let empty = 0
    static func <> (lhs: Int, rhs: Int) -> Int { lhs + rhs }
}
extension String: Monoid {
    static var empty: String { "" }
    static func <> (lhs: String, rhs: String) -> String { lhs + rhs }
}
extension Array: Monoid {
    static var empty: Array { [] }
    static func <> (lhs: Array, rhs: Array) -> Array { lhs + rhs }
}
extension Optional: Semigroup where Wrapped: Semigroup {
    static func <> (lhs: Self, rhs: Self) -> Self {
        guard let l = lhs else { return rhs }
        return rhs.map { l <> $0 } ?? l
    }
}
extension Optional: Monoid where Wrapped: Semigroup { static var empty: Self { .none } }

struct Max<T: Comparable>: Semigroup {
    let value: T
    static func <> (lhs: Max, rhs: Max) -> Max { lhs.value < rhs.value ? rhs : lhs }
}
struct Both<A: Monoid, B: Monoid>: Monoid {
    let a: A, b: B
    static var empty: Both { Both(a: .empty, b: .empty) }
    static func <> (l: Both, r: Both) -> Both { Both(a: l.a <> r.a, b: l.b <> r.b) }
}
enum Ordering: Monoid {
    case less, empty, greater
    static func <> (l: Ordering, r: Ordering) -> Ordering { l == .empty ? r : l }
    init<T: Comparable>(_ a: T, _ b: T) { self = a < b ? .less : a > b ? .greater : .empty }
}

prefix func ∑ <S: Sequence>(s: S) -> S.Element where S.Element: Monoid { s.reduce(.empty, <>) }
extension Sequence {
    func foldMap<M: Monoid>(_ f: (Element) -> M) -> M { ∑map(f) }
}

print(∑(1...100), ∑["a", "b", "c"], ∑[[1], [2, 3]], 1 + 2 <> 3 * 4 == 15)
print([3, 9, 2].foldMap { Optional(Max(value: $0)) }?.value ?? 0)
print(["to", "be", "or"].foldMap { Both(a: $0.count, b: [$0 <> "!"]) })
let people = [("Bo", 30), ("Al", 30), ("Cy", 21)]
print(people.sorted { Ordering($0.1, $1.1) <> Ordering($0.0, $1.0) == .less })
50%% |> { $0 * 8 } |> { print("result", $0) }
