// Checks storage that is reached through witnesses, overrides and existentials.
protocol Bag {
    var items: [Int] { get set }
    static var made: Int { get set }
    static var empty: Self { get }
    subscript(i: Int) -> Int { get set }
}
extension Bag { subscript(i: Int) -> Int { get { items[i] } set { items[i] = newValue } } }
struct Stored: Bag { var items: [Int] = []; static var made = 0; static let empty = Stored() }
struct Watched: Bag {
    var items: [Int] = [] { didSet { print("now", items) } }
    static var made = 0 { willSet { print("made", newValue) } }
    static var empty: Watched { Watched() }
}
enum Nothing: Bag {
    case empty
    var items: [Int] { get { [0] } nonmutating set { print("ignored", newValue) } }
    static var made: Int { get { 0 } set {} }
}
final class Lazy: Bag { lazy var items = [7]; static var made = 0; static var empty: Lazy { Lazy() } }
func exercise<B: Bag>(_: B.Type) -> any Bag {
    var bag = B.empty
    B.made += 1
    bag.items.append(1)
    bag[0] += 10
    return bag
}
var bags = [exercise(Stored.self), exercise(Watched.self), exercise(Nothing.self), exercise(Lazy.self)]
for i in bags.indices { bags[i].items.append(2); bags[i][0] *= 2 }
print(bags.map { $0.items }, bags.map { type(of: $0).made })
class Shape {
    var sides = [3]
    var area: Int { 1 }
    weak var partner: Shape?
    class var family: String { "shape" }
    func copy() throws -> Shape? { nil }
    func scaled<T: BinaryInteger>(by factor: T) -> Int { area * Int(factor) }
}
class Square: Shape {
    override var sides: [Int] { get { print("get"); return super.sides } set { print("set"); super.sides = newValue } }
    override var area: Int { get { 4 } set { print("area", newValue) } }
    override class var family: String { "square " + super.family }
    override func copy() -> Square { Square() }
    override func scaled<T: BinaryInteger>(by factor: T) -> Int { -super.scaled(by: factor) }
}
final class Tile: Square { override var sides: [Int] { willSet { print("will", newValue) } } }
for shape in [Shape(), Square(), Tile()] {
    shape.sides.append(4)
    shape.partner = shape
    shape.partner?.sides[0] = 5
    (shape as? Square)?.area += 1
    print(type(of: shape).family, try shape.copy()?.area ?? 0, shape.scaled(by: 2 as UInt8))
}
protocol Delegate: AnyObject { var hits: Int { get set } }
final class Counter: Delegate { var hits = 0 }
struct Sender { weak var delegate: (any Delegate)?; unowned let counter: Counter }
let counter = Counter(), sender = Sender(delegate: counter, counter: counter)
sender.delegate?.hits += 1
sender.counter.hits += 1
print(counter.hits)
enum Limits { static let (low, high) = (1, 9); static var checked: Int { get throws { low + high } } }
print(try Limits.checked)
