// objects.swift: the root class that some scripts inherit from, and the counted set.
// Loaded for: NSObject NSCopying NSCountedSet

class NSObject: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    init() {}

    var hash: Int { return _address(of: self) }
    var debugDescription: String { return description }

    var description: String {
        return "<\(type(of: self)): \(String(format: "0x%016lx", _address(of: self)))>"
    }

    func isEqual(_ object: Any?) -> Bool { return (object as? NSObject) === self }
    func copy() -> Any { return (self as! any NSCopying).copy(with: nil) }

    final func hash(into hasher: inout Hasher) { hasher._mix(hash) }
    static func == (lhs: NSObject, rhs: NSObject) -> Bool { return lhs.isEqual(rhs) }
}

struct NSZone {}

protocol NSCopying {
    func copy(with zone: NSZone?) -> Any
}

extension NSCopying {
    @_disfavoredOverload func copy() -> Any { return copy(with: nil) }
}

final class NSCountedSet: Sequence {
    var _counts: [AnyHashable: Int] = [:]

    init() {}

    init<T: Hashable>(array: [T]) {
        for element in array { add(element) }
    }

    var count: Int { return _counts.count }
    var allObjects: [Any] { return _counts.keys.map { (key: AnyHashable) -> Any in key.base } }
    func makeIterator() -> IndexingIterator<[Any]> { return allObjects.makeIterator() }
    func _key(_ element: Any) -> AnyHashable { return _eraseHashable(element as! any Hashable) }
    func count(for element: Any) -> Int { return _counts[_key(element)] ?? 0 }
    func contains(_ element: Any) -> Bool { return count(for: element) > 0 }
    func add(_ element: Any) { _counts[_key(element), default: 0] += 1 }

    func remove(_ element: Any) {
        let left: Int = count(for: element) - 1
        _counts[_key(element)] = left > 0 ? left : nil
    }
}
