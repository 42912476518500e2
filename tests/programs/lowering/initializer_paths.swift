// Checks failing, throwing and delegating initializers, and when a half-made object runs deinit.
struct Refused: Error {}
final class Part {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("part", name) }
}
class Base {
    let part: Part
    init?(stage: Int) {
        if stage == 1 { return nil }
        part = Part("base")
        if stage == 2 { return nil }
    }
    required init(throwing: Bool) throws {
        if throwing { throw Refused() }
        part = Part("thrown")
    }
    convenience init(twice: Bool) throws { try self.init(throwing: twice); print("delegated", type(of: self)) }
    class func make() -> Self { try! Self(throwing: false) }
    deinit { print("base deinit") }
}
class Derived: Base {
    let own: Part
    override init?(stage: Int) {
        own = Part("own")
        if stage == 0 { return nil }
        super.init(stage: stage)
        if stage == 3 { return nil }
    }
    required init(throwing: Bool) throws { own = Part("own"); try super.init(throwing: throwing) }
    deinit { print("derived deinit") }
}
for stage in 0...4 { print("stage", stage); let made = Derived(stage: stage) != nil; print(made) }
_ = try? Derived(twice: true)
_ = try? Derived(twice: false)
let kind: Base.Type = Derived.self
func show() { let made = kind.make(); print(type(of: made)) }
show()
struct Span {
    var (low, high) = (0, 9)
    let name: String
    var note: String? { didSet { print("observed") } }
    init(name: String) { self.name = name; note = "quiet" }
    init?(width: Int) {
        guard width > 0 else { return nil }
        self.init(name: "wide")
        high = width
    }
    init(copying other: Span) { self = other }
}
print(Span(width: 0) as Any, Span(copying: Span(width: 4)!))
enum Sign {
    case negative, positive
    init?(_ n: Int) { if n == 0 { return nil }; self = n < 0 ? .negative : .positive }
}
print([-1, 0, 1].map(Sign.init))
protocol Sized { init(size: Int) }
extension Sized { init() { self.init(size: 3) } }
struct Row: Sized { var size: Int }
class Cell: Sized { let size: Int; required init(size: Int) { self.size = size } }
final class WideCell: Cell {}
func build<T: Sized>(_: T.Type) -> T { T() }
print(build(Row.self), type(of: build(WideCell.self)), WideCell().size)
let makers: [any Sized.Type] = [Row.self, WideCell.self]
print(makers.map { type(of: $0.init(size: 1)) })
