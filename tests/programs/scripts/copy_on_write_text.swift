// A value type with shared storage, edited by commands that can be undone.
final class Storage<T> {
    var items: [T]
    init(_ items: [T]) { self.items = items; Stats.allocations += 1 }
    deinit { Stats.frees += 1 }
}
enum Stats {
    static var allocations = 0
    static var frees = 0
    static var line: String { "allocated \(allocations), freed \(frees)" }
    static subscript(name: String) -> Int { name == "frees" ? frees : allocations }
}

struct Document {
    private var storage = Storage<String>([])
    private var lines: [String] {
        get { storage.items }
        set {
            if isKnownUniquelyReferenced(&storage) { storage.items = newValue } else { storage = Storage(newValue) }
        }
    }
    var revision = 0 { didSet { precondition(revision > oldValue) } }
    lazy var firstLength = lines.first?.count

    mutating func apply(_ command: some Command) { command.run(&lines); revision += 1 }
    subscript<R: RangeExpression>(range: R) -> String where R.Bound == Int { lines[range].joined(separator: "|") }
    subscript(line: Int, default fallback: @autoclosure () -> String = "-") -> String {
        line < lines.count ? lines[line] : fallback()
    }
}

protocol Command { func run(_ lines: inout [String]) }
struct Append: Command { var text: String; func run(_ lines: inout [String]) { lines.append(text) } }
struct Delete: Command { var line = 0; func run(_ lines: inout [String]) { lines.remove(at: line) } }
struct Macro: Command {
    var steps: [any Command]
    func run(_ lines: inout [String]) { for step in steps { step.run(&lines) } }
}
extension Command where Self == Append { static func append(_ text: String) -> Self { Append(text: text) } }

struct Editor {
    static func main() {
        var document = Document()
        var history: [Document] = []
        let commands: [any Command] = [.append("one"), Append(text: "three"), Macro(steps: [Delete(), .append("five")])]
        for command in commands {
            history.append(document)
            document.apply(command)
            print(document[0...], Stats.line)
        }
        document.apply(.append("in place"))
        print(document[1...2], document[7], document[9, default: "?"], document.firstLength!, Stats.line)
        while let previous = history.popLast() {
            document = previous
            print("undo to", document.revision, Stats["frees"])
        }
    }
}
Editor.main()
print(Stats.line)
