// Services registered and built through metatypes.
protocol Service: AnyObject {
    init(container: Container)
    static var lifetime: Lifetime { get }
}
enum Lifetime { case shared, fresh }
extension Service { static var lifetime: Lifetime { .fresh } }

final class Container {
    private var shared: [AnyObject] = []
    private var replacements: [(Any.Type, Service.Type)] = []

    func use(_ replacement: Service.Type, for original: Service.Type) { replacements.append((original, replacement)) }

    func resolve<S: Service>(_ type: S.Type = S.self) -> S {
        if S.lifetime == .shared, let found = shared.lazy.compactMap({ $0 as? S }).first { return found }
        let actual = replacements.first { $0.0 == type }?.1 ?? type
        let made = actual.init(container: self) as! S
        if S.lifetime == .shared { shared.append(made) }
        return made
    }
}

class Logger: Service {
    class var lifetime: Lifetime { .shared }
    fileprivate(set) var count = 0
    required init(container: Container) { print("made", Self.self) }
    func log(_ text: String, function: String = #function, line: Int = #line) {
        count += 1
        print("\(function):\(line) \(decorate(text))")
    }
    func decorate(_ text: String) -> String { text }
}
class LoudLogger: Logger { override func decorate(_ text: String) -> String { text + "!!" } }

class Repository<Item>: Service {
    unowned let logger: Logger
    var items: [Item] = []
    required init(container: Container) { logger = container.resolve() }
    @discardableResult func add(_ item: Item) -> Self {
        logger.log("add \(item) to \(type(of: self))")
        items.append(item)
        return self
    }
    static func make(in container: Container) -> Self { self.init(container: container) }
}
final class Names: Repository<String> {
    let limit: Int
    required init(container: Container) {
        limit = 2
        super.init(container: container)
    }
    var isFull: Bool { items.count >= limit }
}

let container = Container()
container.use(LoudLogger.self, for: Logger.self)
print(container.resolve(Names.self).add("a").add("b").isFull, Names.make(in: container).isFull)
let numbers: Repository<Int> = container.resolve()
numbers.add(7)
print(container.resolve(Logger.self).count, numbers.logger is LoudLogger, ObjectIdentifier(numbers.logger) == ObjectIdentifier(container.resolve() as Logger))
#if DEBUG
print("debug")
#elseif os(Linux) && swift(>=5.0)
print("linux")
#endif
