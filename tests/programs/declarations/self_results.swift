// Members that return Self, also through super.
class Cache<K: Hashable, V> { static func make() -> Self { fatalError() }; var d = [K: V](); func get(_ k: K, or f: () -> V) -> V { if let v = d[k] { return v }; let v = f(); d[k] = v; return v } }
class Builder { var p = [String](); @discardableResult func add(_ s: String) -> Self { p.append(s); return self }; func opt() -> Self? { self }; func with(_ f: (Self) -> Void) -> Self { f(self); return self } }
class B2: Builder { func more() -> Self { add("m") }; override func add(_ s: String) -> Self { super.add(s + "!") } }
print(B2().add("a").more().opt()?.more().p as Any)
