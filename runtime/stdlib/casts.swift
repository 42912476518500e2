// casts.swift: the casts that build a dictionary, a set or an AnyHashable, which the runtime cannot do alone.

protocol _CastableDictionary {
    var _erasedPairs: [(Any, Any)] { get }
}

protocol _CastableSet {
    var _erasedMembers: [Any] { get }
}

extension Dictionary: _CastableDictionary {
    var _erasedPairs: [(Any, Any)] { map { ($0.key, $0.value) } }
}

extension Set: _CastableSet {
    var _erasedMembers: [Any] { map { $0 } }
}

func _castToAnyHashable(_ value: Any) -> AnyHashable? {
    guard let hashable = value as? any Hashable else { return nil }
    return _eraseHashable(hashable)
}

@_runtime("apus_is_subclass")
func _isSubclass(_ type: Any.Type, of bound: Any.Type) -> Bool

func _castToSelf<T: AnyObject>(_ object: T?, _ selfClass: T.Type) -> T? {
    guard let object = object, _isSubclass(type(of: object), of: selfClass) else { return nil }
    return object
}

func _castToOptional<To>(_ value: Any, _ cast: (Any) -> To?) -> To?? {
    if let wrapped = cast(value) { return .some(.some(wrapped)) }
    if case .some(.none) = value as? Never? { return .some(.none) }
    return .none
}

func _castToArray<To>(_ value: Any, _ cast: (Any) -> To?) -> [To]? {
    if let same = value as? [To] { return same }
    guard let elements = value as? [Any] else { return nil }
    let converted: [To] = elements.compactMap(cast)
    return converted.count == elements.count ? converted : nil
}

func _castToSet<To>(_ value: Any, _ cast: (Any) -> To?) -> Set<To>? {
    if let same = value as? Set<To> { return same }
    guard let set = value as? any _CastableSet, let members = _castToArray(set._erasedMembers, cast) else { return nil }
    return Set<To>(members)
}

func _castToDictionary<Key, Value>(_ value: Any, _ castKey: (Any) -> Key?, _ castValue: (Any) -> Value?)
    -> [Key: Value]?
{
    if let same = value as? [Key: Value] { return same }
    guard let dictionary = value as? any _CastableDictionary else { return nil }
    var converted: [Key: Value] = [:]
    for pair in dictionary._erasedPairs {
        guard let key = castKey(pair.0), let element = castValue(pair.1) else { return nil }
        _ = converted.updateValue(element, forKey: key)
    }
    return converted
}

/// What `as AnyObject` makes of a value that is no object.
final class _BoxedValue: CustomStringConvertible {
    let value: Any

    init(_ value: Any) { self.value = value }
    var description: String { return "\(value)" }
}

func _asObject<T>(_ value: T) -> AnyObject {
    return value as? AnyObject ?? _BoxedValue(value)
}

func _unboxed(_ object: AnyObject) -> Any {
    if let box = object as? _BoxedValue { return box.value }
    return object
}
