// Unidirectional state with actions, middleware and undo.
protocol Action {}
protocol Reducer {
    associatedtype State: Equatable
    associatedtype Failure: Error = Never
    static var initial: State { get }
    static func reduce(_ state: inout State, _ action: Action) -> Failure?
}

struct Add: Action { let title: String }
struct Toggle: Action { let index: Int }
enum History: Action { case undo }
extension Array: Action where Element == Action {}

enum Todos: Reducer {
    struct Item: Equatable { var title: String, done = false }
    struct State: Equatable { var items = [Item]() }
    enum Failure: Error, Equatable { case noSuchItem(Int), duplicate }
    static let initial = State()

    static func reduce(_ state: inout State, _ action: Action) -> Failure? {
        if let add = action as? Add {
            if state.items.contains(where: { $0.title == add.title }) { return .duplicate }
            state.items.append(Item(title: add.title))
        } else if let toggle = action as? Toggle {
            guard state.items.indices.contains(toggle.index) else { return .noSuchItem(toggle.index) }
            state.items[toggle.index].done.toggle()
        }
        return nil
    }
}

struct Counter: Reducer {
    static var initial = 0
    static func reduce(_ state: inout Int, _ action: Action) -> Never? { state += 1; return nil }
}

final class Store<R: Reducer> {
    typealias Dispatch = (Action) -> Void
    typealias Middleware = (@escaping Dispatch) -> Dispatch
    private var past: [R.State] = []
    private(set) var state = R.initial
    private let middleware: [Middleware]
    private(set) lazy var dispatch: Dispatch = middleware.reversed().reduce({ [unowned self] in self.perform($0) }) { $1($0) }

    init(_ middleware: Middleware...) { self.middleware = middleware }

    private func perform(_ action: Action) {
        let before = state
        switch action {
        case History.undo: state = past.popLast() ?? state
        case let batch as [Action]: batch.forEach(perform)
        default:
            if let failure = R.reduce(&state, action) { print("  failed:", failure) }
            if state != before { past.append(before) }
        }
    }
}

let store = Store<Todos>({ next in { print("action", $0); next($0) } }, { next in { if !($0 is Toggle) || true { next($0) } } })
let counter = Store<Counter>()
let actions: [Action] = [Add(title: "milk"), Add(title: "milk"), [Add(title: "eggs"), Toggle(index: 1)] as [Action], Toggle(index: 5), History.undo]
for action in actions {
    store.dispatch(action)
    counter.dispatch(action)
    print(" ", store.state.items.map { ($0.done ? "x " : "  ") + $0.title }, counter.state)
}
