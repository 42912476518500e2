// optional.swift: a value that may be absent.

enum Optional<Wrapped>: ExpressibleByNilLiteral {
    case none
    case some(Wrapped)

    @_transparent init(_ value: __owned Wrapped) { self = .some(value) }
    @_transparent init(nilLiteral: ()) { self = .none }

    var unsafelyUnwrapped: Wrapped { return self! }

    func map<U>(_ transform: (Wrapped) throws -> U) rethrows -> U? {
        guard let value = self else { return Optional<U>.none }
        return Optional<U>.some(try transform(value))
    }

    func flatMap<U>(_ transform: (Wrapped) throws -> U?) rethrows -> U? {
        guard let value = self else { return Optional<U>.none }
        return try transform(value)
    }

    mutating func take() -> Wrapped? {
        let value: Wrapped? = self
        self = .none
        return value
    }

    @_transparent var _isNil: Bool {
        if case .none = self { return true }
        return false
    }
}

extension Optional: Equatable where Wrapped: Equatable {
    static func == (lhs: Wrapped?, rhs: Wrapped?) -> Bool {
        guard let left = lhs else { return rhs._isNil }
        guard let right = rhs else { return false }
        return left == right
    }
}

extension Optional: Hashable where Wrapped: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher._mix(_isNil._word)
        if let value = self { value.hash(into: &hasher) }
    }
}

extension Optional: CustomDebugStringConvertible {
    var debugDescription: String {
        guard let value = self else { return "nil" }
        var text: String = "Optional("
        _writeDebug(value, to: &text)
        text += ")"
        return text
    }
}

/// Lets any optional be compared with `nil`, also one that is not Equatable.
struct _Nil: ExpressibleByNilLiteral {
    @_transparent init(nilLiteral: ()) {}
}

@_transparent func == <T>(lhs: T?, rhs: _Nil) -> Bool { return lhs._isNil }
@_transparent func != <T>(lhs: T?, rhs: _Nil) -> Bool { return !lhs._isNil }
@_transparent func == <T>(lhs: _Nil, rhs: T?) -> Bool { return rhs._isNil }
@_transparent func != <T>(lhs: _Nil, rhs: T?) -> Bool { return !rhs._isNil }
@_transparent func ~= <T>(pattern: _Nil, value: T?) -> Bool { return value._isNil }

@_transparent func ?? <T>(optional: T?, fallback: @autoclosure () throws -> T) rethrows -> T {
    if let value = optional { return value }
    return try fallback()
}

@_transparent func ?? <T>(optional: T?, fallback: @autoclosure () throws -> T?) rethrows -> T? {
    if optional._isNil { return try fallback() }
    return optional
}
