// errors.swift: errors, results, and the ways to stop a program.

protocol Error: Sendable {}

enum Never: Error, Hashable, Comparable {
    static func == (lhs: Never, rhs: Never) -> Bool { return true }
    static func < (lhs: Never, rhs: Never) -> Bool { return false }
    func hash(into hasher: inout Hasher) {}
}

enum Result<Success, Failure: Error> {
    case success(Success)
    case failure(Failure)

    func get() throws(Failure) -> Success {
        switch self {
        case .success(let value): return value
        case .failure(let error): throw error
        }
    }

    func map<New>(_ transform: (Success) -> New) -> Result<New, Failure> {
        switch self {
        case .success(let value): return .success(transform(value))
        case .failure(let error): return .failure(error)
        }
    }

    func mapError<New: Error>(_ transform: (Failure) -> New) -> Result<Success, New> {
        switch self {
        case .success(let value): return .success(value)
        case .failure(let error): return .failure(transform(error))
        }
    }

    func flatMap<New>(_ transform: (Success) -> Result<New, Failure>) -> Result<New, Failure> {
        switch self {
        case .success(let value): return transform(value)
        case .failure(let error): return .failure(error)
        }
    }

    func flatMapError<New: Error>(_ transform: (Failure) -> Result<Success, New>) -> Result<Success, New> {
        switch self {
        case .success(let value): return .success(value)
        case .failure(let error): return transform(error)
        }
    }
}

extension Result where Failure == any Error {
    init(catching body: () throws -> Success) {
        do {
            self = .success(try body())
        } catch {
            self = .failure(error)
        }
    }
}

extension Result: Equatable where Success: Equatable, Failure: Equatable {
    static func == (lhs: Result<Success, Failure>, rhs: Result<Success, Failure>) -> Bool {
        switch (lhs, rhs) {
        case (.success(let left), .success(let right)): return left == right
        case (.failure(let left), .failure(let right)): return left == right
        default: return false
        }
    }
}

extension Result: Hashable where Success: Hashable, Failure: Hashable {
    func hash(into hasher: inout Hasher) {
        switch self {
        case .success(let value): value.hash(into: &hasher)
        case .failure(let error): error.hash(into: &hasher)
        }
    }
}

@_runtime("apus_trap_message") func _fatal(_ message: String) -> Never

// A trap finds the script's line by itself, so `file` and `line` are accepted and not used.

@_transparent func fatalError(_ message: String = "", file: StaticString? = nil, line: UInt = 0) -> Never {
    _fatal(message)
}

@_transparent func preconditionFailure(
    _ message: String = "", file: StaticString? = nil, line: UInt = 0
) -> Never {
    _fatal(message)
}

@_transparent func assertionFailure(_ message: String = "", file: StaticString? = nil, line: UInt = 0) {
    _fatal(message)
}

@_transparent func precondition(
    _ condition: Bool, _ message: @autoclosure () -> String = "Precondition failed",
    file: StaticString? = nil, line: UInt = 0
) {
    if !condition { _fatal(message()) }
}

@_transparent func assert(
    _ condition: Bool, _ message: @autoclosure () -> String = "Assertion failed",
    file: StaticString? = nil, line: UInt = 0
) {
    if !condition { _fatal(message()) }
}
