// Differentiates and simplifies expression trees.
indirect enum Expr {
    case num(Double)
    case x
    case add(Expr, Expr)
    case mul(Expr, Expr)
    case pow(Expr, Int)
}

extension Expr {
    var derivative: Expr {
        switch self {
        case .num: return .num(0)
        case .x: return .num(1)
        case let .add(a, b): return .add(a.derivative, b.derivative)
        case let .mul(a, b): return .add(.mul(a.derivative, b), .mul(a, b.derivative))
        case let .pow(e, n): return .mul(.mul(.num(Double(n)), .pow(e, n - 1)), e.derivative)
        }
    }

    func simplified() -> Expr {
        switch self {
        case .add(let a, let b):
            switch (a.simplified(), b.simplified()) {
            case (.num(0), let e), (let e, .num(0)): return e
            case let (.num(p), .num(q)): return .num(p + q)
            case let (l, r): return .add(l, r)
            }
        case .mul(let a, let b):
            switch (a.simplified(), b.simplified()) {
            case (.num(0), _), (_, .num(0)): return .num(0)
            case (.num(1), let e), (let e, .num(1)): return e
            case let (.num(p), .num(q)): return .num(p * q)
            case let (.num(p), .mul(.num(q), e)): return .mul(.num(p * q), e)
            case let (l, r): return .mul(l, r)
            }
        case .pow(_, 0): return .num(1)
        case .pow(let e, 1): return e.simplified()
        default: return self
        }
    }

    func value(at x: Double) -> Double {
        switch self {
        case .num(let n): n
        case .x: x
        case .add(let a, let b): a.value(at: x) + b.value(at: x)
        case .mul(let a, let b): a.value(at: x) * b.value(at: x)
        case .pow(let e, let n): (0..<n).reduce(1) { r, _ in r * e.value(at: x) }
        }
    }

    var text: String {
        switch self {
        case .num(let n): return n == n.rounded() ? "\(Int(n))" : "\(n)"
        case .x: return "x"
        case .add(let a, let b): return "(" + a.text + " + " + b.text + ")"
        case .mul(let a, let b): return "\(a.text)*\(b.text)"
        case .pow(let e, let n): return "\(e.text)^\(n)"
        }
    }
}

var f = Expr.add(.mul(.num(2.5), .pow(.x, 3)), .add(.mul(.x, .x), .num(-20)))
var root = 3.0
for _ in 1...6 { root -= f.value(at: root) / f.derivative.value(at: root) }
print("root", root)
for order in 0...4 {
    print("d\(order):", f.text, "=", f.value(at: 2))
    f = f.derivative.simplified()
}
if case .num(let n) = f, n == 0 { print("vanished") }
print(Expr.pow(.add(.x, .num(1)), 2))
