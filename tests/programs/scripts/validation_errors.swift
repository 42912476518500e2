// Errors of several kinds, rethrown, wrapped and recovered from.
protocol Recoverable: Error { var fallback: Int { get } }
struct OutOfRange: Recoverable { let value: Int; let limit: ClosedRange<Int>; var fallback: Int { limit.upperBound } }
class SystemError: Error { var code: Int { 1 } }
final class Timeout: SystemError, Recoverable { override var code: Int { 110 }; let fallback = -1 }
indirect enum Wrapped: Error { case step(String, cause: Error) }
extension String: Error {}

func step<T>(_ name: String, _ body: () throws -> T) rethrows -> T {
    print("begin", name)
    defer { print("end", name) }
    do { return try body() } catch { throw Wrapped.step(name, cause: error) }
}

func rootCause(of error: Error) -> (path: [String], cause: Error) {
    guard case Wrapped.step(let name, let cause) = error else { return ([], error) }
    let inner = rootCause(of: cause)
    return ([name] + inner.path, inner.cause)
}

final class Connection {
    let id: Int
    init(id: Int) throws {
        self.id = id
        if id == 4 { throw SystemError() }
        print("open", id)
    }
    deinit { print("close", id) }
    var reading: Int {
        get throws {
            switch id {
            case 1: throw OutOfRange(value: 900, limit: 0...100)
            case 2: throw Timeout()
            case 3: throw "garbled"
            default: return 42
            }
        }
    }
}

func measure(_ id: Int) -> Int? {
    do {
        return try step("measure") {
            let connection = try Connection(id: id)
            return try step("read") { try connection.reading }
        }
    } catch {
        let (path, cause) = rootCause(of: error)
        switch cause {
        case let r as Recoverable: print("recovering from", type(of: r), "at", path); return r.fallback
        case let s as SystemError: print("system error", s.code)
        case let text as String: print("message:", text)
        default: print("unknown")
        }
        return nil
    }
}

print((0...4).map(measure))
print(step("safe") { 1 + 1 })
do { throw Timeout() } catch is OutOfRange, is String { print("no") } catch let e as SystemError where e.code > 100 { print("late") }
