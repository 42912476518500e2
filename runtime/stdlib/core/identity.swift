// identity.swift: the identity of objects and of types.

protocol AnyObject {}
/// With one thread, every value may be sent.
typealias Sendable = Any
typealias AnyClass = AnyObject.Type

@_intrinsic("bitcast") func _address<T: AnyObject>(of object: T) -> Int
@_intrinsic("bitcast") func _address(ofType type: Any.Type) -> Int

func _address<T: AnyObject>(ofOptional object: T?) -> Int {
    guard let object = object else { return 0 }
    return _address(of: object)
}

func === <A: AnyObject, B: AnyObject>(lhs: A?, rhs: B?) -> Bool {
    return _address(ofOptional: lhs) == _address(ofOptional: rhs)
}

func !== <A: AnyObject, B: AnyObject>(lhs: A?, rhs: B?) -> Bool {
    return _address(ofOptional: lhs) != _address(ofOptional: rhs)
}

@_disfavoredOverload func === (lhs: AnyObject?, rhs: AnyObject?) -> Bool {
    return _address(ofOptional: lhs) == _address(ofOptional: rhs)
}

@_disfavoredOverload func !== (lhs: AnyObject?, rhs: AnyObject?) -> Bool {
    return _address(ofOptional: lhs) != _address(ofOptional: rhs)
}

@_intrinsic("equal") func == (lhs: Any.Type, rhs: Any.Type) -> Bool
@_intrinsic("not_equal") func != (lhs: Any.Type, rhs: Any.Type) -> Bool

@_disfavoredOverload func == (lhs: Any.Type?, rhs: Any.Type?) -> Bool {
    return lhs.map { _address(ofType: $0) } == rhs.map { _address(ofType: $0) }
}

@_disfavoredOverload func != (lhs: Any.Type?, rhs: Any.Type?) -> Bool { return !(lhs == rhs) }

@_intrinsic("is_unique") func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T) -> Bool

func isKnownUniquelyReferenced<T: AnyObject>(_ object: inout T?) -> Bool {
    if case .none = object { return false }
    return _isUnique(&object!)
}

struct ObjectIdentifier: Hashable, Comparable, CustomDebugStringConvertible {
    let _bits: Int

    init<T: AnyObject>(_ object: T) { _bits = _address(of: object) }
    @_disfavoredOverload init(_ object: AnyObject) { _bits = _address(of: object) }
    init(_ type: Any.Type) { _bits = _address(ofType: type) }

    static func == (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { return lhs._bits == rhs._bits }
    static func < (lhs: ObjectIdentifier, rhs: ObjectIdentifier) -> Bool { return lhs._bits < rhs._bits }
    func hash(into hasher: inout Hasher) { hasher._mix(_bits) }

    var debugDescription: String {
        let digits: String = String(_bits, radix: 16)
        return "ObjectIdentifier(0x\(String(repeating: "0", count: 16 - digits.count))\(digits))"
    }
}

protocol Identifiable<ID> {
    associatedtype ID: Hashable
    var id: ID { get }
}

extension Identifiable where Self: AnyObject {
    var id: ObjectIdentifier { return ObjectIdentifier(self) }
}
