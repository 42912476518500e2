protocol Command { static func main(); init(); mutating func run() throws }
extension Command { static func main() { var command = Self(); do { try command.run() } catch { print("failed:", error) } } }
private let greeting: String = { print("global starts"); return "hello" }()
fileprivate var calls = 0
@inline(never) @discardableResult internal func log(_ message: @autoclosure () -> String, function: String = #function, line: Int = #line, file: StaticString = #fileID) -> Int {
    calls += 1
    #if DEBUG
    print("debug")
    #elseif os(Linux) && swift(>=5.5) && !canImport(UIKit)
    print("\(file):\(line) \(function): \(message())")
    #else
    print("elsewhere")
    #endif
    return calls
}
public struct Options { public private(set) var verbose = false
    public init(_ flag: Bool, extra _: Int = 0) { verbose = flag; log("init") }
    var size: Int { log("getter") }
    subscript(index i: Int) -> Int { log("subscript") }
    @inline(__always) static func + (a: Options, b: Int) -> Int { log("operator") } }
@main struct Tool: Command {
    enum Stop: Error { case early(code: Int) }
    var options = Options(true)
    mutating func run() throws {
        log("running"); log(greeting)
        print(options.size, options[index: 0], options + 1, { log("closure") }())
        throw Stop.early(code: calls)
    }
}
