// key_path.swift: key paths, as objects that hold the closures the compiler makes for them.

class AnyKeyPath: Hashable, CustomDebugStringConvertible {
    /// The root type, then the components. With the indices, this is the path's identity.
    let _text: String
    let _indices: [AnyHashable]

    init(_text text: String, indices: [AnyHashable]) {
        _text = text
        _indices = indices
    }

    func _read(fromAny root: Any) -> Any? { nil }

    func _joinedText(_ next: AnyKeyPath, rootLength: Int) -> String {
        _text + String(next._text.dropFirst(rootLength + 1))
    }

    var debugDescription: String { _text }

    static func == (lhs: AnyKeyPath, rhs: AnyKeyPath) -> Bool {
        lhs._text == rhs._text && lhs._indices == rhs._indices
    }

    func hash(into hasher: inout Hasher) { hasher.combine(_text) }
}

class PartialKeyPath<Root>: AnyKeyPath {
    func _readErased(_ root: Root) -> Any { () }

    override func _read(fromAny root: Any) -> Any? {
        guard let typed = root as? Root else { return nil }
        return .some(_readErased(typed))
    }
}

class KeyPath<Root, Value>: PartialKeyPath<Root> {
    let _get: (Root) -> Value

    init(_text text: String, indices: [AnyHashable], get: @escaping (Root) -> Value) {
        _get = get
        super.init(_text: text, indices: indices)
    }

    override func _readErased(_ root: Root) -> Any { _get(root) }

    func _joinedText<Next>(appending path: KeyPath<Value, Next>) -> String {
        _joinedText(path, rootLength: String(describing: Value.self).count)
    }

    func appending<Next>(path: KeyPath<Value, Next>) -> KeyPath<Root, Next> {
        let first = _get, second = path._get
        return _makeKeyPath(_joinedText(appending: path), _indices + path._indices, { second(first($0)) })
    }

    func appending<Next>(path: ReferenceWritableKeyPath<Value, Next>) -> ReferenceWritableKeyPath<Root, Next> {
        let first = _get, second = path._get, set = path._set
        let setter: (inout Root, Next) -> Void = { root, value in
            var middle = first(root)
            set(&middle, value)
        }
        return _makeReferenceWritableKeyPath(
            _joinedText(appending: path), _indices + path._indices, { second(first($0)) }, setter)
    }
}

class WritableKeyPath<Root, Value>: KeyPath<Root, Value> {
    let _set: (inout Root, Value) -> Void

    init(
        _text text: String, indices: [AnyHashable], get: @escaping (Root) -> Value,
        set: @escaping (inout Root, Value) -> Void
    ) {
        _set = set
        super.init(_text: text, indices: indices, get: get)
    }

    func _setter<Next>(appending path: WritableKeyPath<Value, Next>) -> (inout Root, Next) -> Void {
        let get = _get, setOuter = _set, setInner = path._set
        return { root, value in
            var middle = get(root)
            setInner(&middle, value)
            setOuter(&root, middle)
        }
    }

    func appending<Next>(path: WritableKeyPath<Value, Next>) -> WritableKeyPath<Root, Next> {
        let first = _get, second = path._get
        return _makeWritableKeyPath(
            _joinedText(appending: path), _indices + path._indices, { second(first($0)) }, _setter(appending: path))
    }
}

class ReferenceWritableKeyPath<Root, Value>: WritableKeyPath<Root, Value> {
    override func appending<Next>(path: WritableKeyPath<Value, Next>) -> ReferenceWritableKeyPath<Root, Next> {
        let first = _get, second = path._get
        return _makeReferenceWritableKeyPath(
            _joinedText(appending: path), _indices + path._indices, { second(first($0)) }, _setter(appending: path))
    }
}

func _makeKeyPath<Root, Value>(_ text: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value)
    -> KeyPath<Root, Value>
{
    KeyPath<Root, Value>(_text: text, indices: indices, get: get)
}

func _makeWritableKeyPath<Root, Value>(
    _ text: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value,
    _ set: @escaping (inout Root, Value) -> Void
) -> WritableKeyPath<Root, Value> {
    WritableKeyPath<Root, Value>(_text: text, indices: indices, get: get, set: set)
}

func _makeReferenceWritableKeyPath<Root, Value>(
    _ text: String, _ indices: [AnyHashable], _ get: @escaping (Root) -> Value,
    _ set: @escaping (inout Root, Value) -> Void
) -> ReferenceWritableKeyPath<Root, Value> {
    ReferenceWritableKeyPath<Root, Value>(_text: text, indices: indices, get: get, set: set)
}

func _readAnyKeyPath(_ root: Any, _ path: AnyKeyPath) -> Any? { path._read(fromAny: root) }

func _readPartialKeyPath<Root>(_ root: Root, _ path: PartialKeyPath<Root>) -> Any { path._readErased(root) }

func _readKeyPath<Root, Value>(_ root: Root, _ path: KeyPath<Root, Value>) -> Value { path._get(root) }

func _writeKeyPath<Root, Value>(_ root: inout Root, _ path: WritableKeyPath<Root, Value>, _ value: Value) {
    path._set(&root, value)
}
