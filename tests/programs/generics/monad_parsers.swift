protocol Monoid { static var empty: Self { get }; static func <> (a: Self, b: Self) -> Self }
infix operator <> : AdditionPrecedence
extension String: Monoid { static let empty = ""; static func <> (a: String, b: String) -> String { a + b } }
extension Array: Monoid { static var empty: [Element] { [] }; static func <> (a: Array, b: Array) -> Array { a + b } }
extension Optional: Monoid where Wrapped: Monoid {
    static var empty: Wrapped? { nil }
    static func <> (a: Self, b: Self) -> Self { switch (a, b) { case let (x?, y?): x <> y; case (nil, let y): y; case (let x, nil): x } }
}
struct Endo<T>: Monoid { let run: (T) -> T; static var empty: Endo { Endo { $0 } }; static func <> (a: Endo, b: Endo) -> Endo { Endo { b.run(a.run($0)) } } }
struct Both<A: Monoid, B: Monoid>: Monoid { var a = A.empty, b = B.empty; static var empty: Self { .init() }
    static func <> (l: Self, r: Self) -> Self { Self(a: l.a <> r.a, b: l.b <> r.b) } }
extension Sequence { func foldMap<M: Monoid>(_ f: (Element) -> M) -> M { map(f).reduce(.empty, <>) } }
struct Writer<Log: Monoid, Value> {
    let value: Value, log: Log
    func flatMap<Next>(_ f: (Value) -> Writer<Log, Next>) -> Writer<Log, Next> { let next = f(value); return .init(value: next.value, log: log <> next.log) }
}
typealias Logged<V> = Writer<[String], V>
extension Writer where Log == [String] { init(_ value: Value, _ note: String) { self.init(value: value, log: [note]) } }
print((1...4).foldMap { Both(a: "\($0)", b: $0 > 2 ? [$0] : nil) }, (1...4).foldMap { n in Endo { $0 * 10 + n } }.run(0))
print(Logged(3, "start").flatMap { Logged(Double($0) / 2, "halve") }.flatMap { Logged("\($0)", "show") })
