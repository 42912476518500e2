// Protocol composition, opaque results and existential collections.
protocol Shape {
    static var sides: Int { get }
    var area: Double { get }
    func scaled(by k: Double) -> Self
}
protocol Named { var name: String { get set } }

extension Shape {
    var summary: String { "\(Self.self) with \(Self.sides) sides, area \(area)" }
    func isLarger(than other: some Shape) -> Bool { area > other.area }
}
extension Shape where Self: Named {
    var summary: String { "\(name) of area \(area)" }
}

struct Circle: Shape, Hashable {
    static let sides = 0
    var radius: Double
    var area: Double { .pi * radius * radius }
    func scaled(by k: Double) -> Circle { Circle(radius: radius * k) }
}
struct Rect: Shape, Named, Equatable {
    static let sides = 4
    var name = "rect"
    var w, h: Double
    var area: Double { w * h }
    func scaled(by k: Double) -> Self { Self(name: name, w: w * k, h: h * k) }
}
final class Triangle: Shape & Named {
    class var sides: Int { 3 }
    var name = "triangle"
    let area: Double
    init(area: Double) { self.area = area }
    func scaled(by k: Double) -> Triangle { Triangle(area: area * k * k) }
}
extension Shape where Self == Circle { static var unit: Circle { Circle(radius: 1) } }

func doubled(_ s: some Shape) -> some Shape { s.scaled(by: 2) }
func same<T: Equatable>(_ a: T, _ b: Any) -> Bool { (b as? T) == a }
func rename(_ thing: inout any Named & Shape) { thing.name += "!" }

var shapes: [any Shape] = [Circle(radius: 0.5), Rect(w: 2, h: 3), Triangle(area: 4.5)]
shapes.append(.unit)
for shape in shapes.sorted(by: { $0.isLarger(than: $1) }) { print(shape.summary) }
print(Rect(w: 1, h: 1).summary, doubled(.unit).area)
print(shapes.map { type(of: $0).sides }, shapes.map { $0.scaled(by: 2).area })
for case var named as any Named & Shape in shapes {
    rename(&named)
    print(named.name)
}
print(shapes.compactMap { ($0 as? Named)?.name })
for shape in shapes {
    if let e = shape as? any Equatable { print(same(e, Circle(radius: 1)), terminator: " ") }
}
let kinds: [Shape.Type] = [Circle.self, Triangle.self]
print(kinds, kinds.map { $0 == Circle.self }, kinds[1] is Named.Type, kinds[0] is AnyClass)
