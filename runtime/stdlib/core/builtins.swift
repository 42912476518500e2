// builtins.swift: the types and instructions that the compiler supplies, on which the rest is built.

typealias Void = ()

/// Counted storage with a count, a capacity and elements. Nothing here checks an index.
@_builtin("buffer") struct _Buffer<Element> {
    @_intrinsic("buffer_empty") init()
    @_intrinsic("buffer_allocate") init(capacity: Int)
    @_intrinsic("bitcast") var address: Int { get }
    @_intrinsic("buffer_count") var count: Int { get }
    @_intrinsic("buffer_capacity") var capacity: Int { get }
    @_intrinsic("buffer_element") subscript(i: Int) -> Element { get }
    @_intrinsic("buffer_element_addr") subscript(place i: Int) -> Element { get set }
    @_intrinsic("buffer_make_unique") mutating func makeUnique()
    @_intrinsic("buffer_reserve") mutating func reserve(_ capacity: Int)
    @_intrinsic("buffer_set_count") mutating func setCount(_ count: Int)
}

@_builtin("box") struct _Box<Value> {}

@_builtin("reference") struct _Reference {
    @_intrinsic("bitcast") init(negative bits: Int)
    @_intrinsic("bitcast") var bits: Int { get }
    @_intrinsic("raw_load") func byte(at offset: Int) -> UInt8
}

/// Moves the value out, and leaves the place uninitialized.
@_intrinsic("placeholder") func _placeholder<T>() -> T
@_intrinsic("take") func _take<T>(_ place: inout T) -> T
@_intrinsic("initialize") func _initialize<T>(_ value: __owned T, _ place: inout T)
@_intrinsic("destroy_addr") func _destroy<T>(_ place: inout T)
@_intrinsic("move_elements") func _moveElements<T>(_ target: inout T, _ source: inout T, _ count: Int)
@_intrinsic("is_unique") func _isUnique<T>(_ reference: inout T) -> Bool
@_intrinsic("end_lifetime") func _endLifetime<T>(_ value: T)
@_intrinsic("select") func _select<T>(_ condition: Bool, _ ifTrue: T, _ ifFalse: T) -> T

/// The message must be a literal.
@_intrinsic("trap") func _trap(_ message: String) -> Never
@_intrinsic("trap_if") func _trapIf(_ condition: Bool, _ message: String)
@_intrinsic("check_index") func _checkIndex(_ index: Int, _ count: Int)

func swap<T>(_ a: inout T, _ b: inout T) {
    let first: T = _take(&a)
    _initialize(_take(&b), &a)
    _initialize(first, &b)
}

// The checker lets a non-escaping function be this one's first argument.
@_semantics("lends") func withoutActuallyEscaping<Closure, Result>(
    _ closure: Closure, do body: (Closure) throws -> Result
) rethrows -> Result {
    return try body(closure)
}

func withExtendedLifetime<T, Result>(_ value: T, _ body: () throws -> Result) rethrows -> Result {
    defer { _endLifetime(value) }
    return try body()
}

func withExtendedLifetime<T, Result>(_ value: T, _ body: (T) throws -> Result) rethrows -> Result {
    defer { _endLifetime(value) }
    return try body(value)
}
