protocol Plugin { static var id: String { get }; init(level: Int) throws; func run() -> String }
extension Plugin { static var id: String { String(describing: self).lowercased() }; init() { try! self.init(level: 0) } }
struct TooHigh: Error {}
struct Echo: Plugin { let level: Int; func run() -> String { "echo \(level)" } }
enum Switch: Plugin { case on, off
    init(level: Int) throws { guard level < 2 else { throw TooHigh() }; self = level == 0 ? .off : .on }
    func run() -> String { "\(self)" } }
class Base: Plugin { let level: Int; required init(level: Int) { self.level = level }; func run() -> String { "\(Self.id) \(level)" } }
class Derived<T>: Base { var extra: T?; override func run() -> String { super.run() + " of \(T.self)" } }
extension Plugin where Self == Echo { static var quiet: Echo { Echo(level: -1) } }
final class Registry {
    static let shared = Registry()
    private init() { print("registry made") }
    private var types: [String: any Plugin.Type] = [:], services: [ObjectIdentifier: Any] = [:]
    func add(_ list: Plugin.Type...) { for type in list { types[type.id] = type } }
    func all(level: Int) -> [String] { types.sorted { $0.key < $1.key }.map { (try? $0.value.init(level: level))?.run() ?? "no \($0.key)" } }
    subscript<T>(type: T.Type) -> T? { get { services[ObjectIdentifier(type)] as? T } set { services[ObjectIdentifier(type)] = newValue } }
}
print("start")
Registry.shared.add(Echo.self, Switch.self, Base.self, Derived<[Int]>.self)
print(Registry.shared.all(level: 1), Registry.shared.all(level: 2))
Registry.shared[Plugin.self] = .quiet
Registry.shared[[Int].self] = [1]
Registry.shared[[Int].self]?.append(2)
print(Registry.shared[Plugin.self]!.run(), Registry.shared[[Int].self]!, Registry.shared[Int.self] as Any, Derived<Bool>().run(), Switch())
