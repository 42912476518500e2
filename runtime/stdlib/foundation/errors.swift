// errors.swift: Foundation's ways to describe errors.

protocol LocalizedError: Error {
    var errorDescription: String? { get }
    var failureReason: String? { get }
    var recoverySuggestion: String? { get }
}

extension LocalizedError {
    var errorDescription: String? { return nil }
    var failureReason: String? { return nil }
    var recoverySuggestion: String? { return nil }
    var helpAnchor: String? { return nil }
}

@_runtime("apus_error_code") @_pure func _errorCode<T>(_ error: T) -> Int

extension RawRepresentable {
    var _anyRawValue: Any { return rawValue }
}

extension Error {
    var domain: String { return (self as? _DomainError)?._domain ?? String(reflecting: Self.self) }
    var code: Int { return (self as? _DomainError)?._code ?? _rawCode ?? _errorCode(self) }
    var _rawCode: Int? { return (self as? any RawRepresentable)?._anyRawValue as? Int }
    var userInfo: [String: Any] { return (self as? _DomainError)?._userInfo ?? [:] }

    var localizedDescription: String {
        if let text = (self as? any LocalizedError)?.errorDescription { return text }
        return "The operation could not be completed. (\(domain) error \(code).)"
    }
}

/// Every error can be caught as one, so it is no type of its own.
typealias NSError = any Error

var NSLocalizedDescriptionKey: String { return "NSLocalizedDescription" }

/// What `NSError(domain:code:userInfo:)` makes.
struct _DomainError: LocalizedError, CustomStringConvertible {
    let _domain: String
    let _code: Int
    let _userInfo: [String: Any]

    var errorDescription: String? { return _userInfo[NSLocalizedDescriptionKey] as? String }
    var description: String { return "Error Domain=\(_domain) Code=\(_code) \"\(errorDescription ?? "(null)")\"" }
}

func NSError(domain: String, code: Int, userInfo: [String: Any]? = nil) -> any Error {
    return _DomainError(_domain: domain, _code: code, _userInfo: userInfo ?? [:])
}
