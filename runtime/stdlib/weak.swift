// weak.swift: the storage of `weak` and `unowned` variables, over the cells in runtime/weak.h.

struct _Weak<Target>: CustomDebugStringConvertible {
    var cell: _Reference?

    var debugDescription: String { String(reflecting: _loadWeak(self)) }
}

struct _Unowned<Target>: CustomDebugStringConvertible {
    var cell: _Reference

    var debugDescription: String { String(reflecting: _loadUnowned(self)) }
}

struct _OptionalUnowned<Target>: CustomDebugStringConvertible {
    var reference: _Unowned<Target>?

    var debugDescription: String { String(reflecting: _loadOptionalUnowned(self)) }
}

@_runtime("apus_weak_make")
func _makeWeakCell<Target>(_ target: Target) -> _Reference

@_runtime("apus_weak_is_alive") @_semantics("weak.read")
func _weakCellIsAlive(_ cell: _Reference) -> Bool

@_runtime("apus_weak_load") @_semantics("weak.read")
func _loadWeakCell<Target>(_ cell: _Reference) -> Target

func _makeWeak<Target>(_ target: Target?) -> _Weak<Target> {
    guard let object = target else { return _Weak<Target>(cell: nil) }
    return _Weak<Target>(cell: _makeWeakCell(object))
}

func _loadWeak<Target>(_ storage: _Weak<Target>) -> Target? {
    guard let cell = storage.cell, _weakCellIsAlive(cell) else { return nil }
    let target: Target = _loadWeakCell(cell)
    return target
}

func _makeUnowned<Target>(_ target: Target) -> _Unowned<Target> {
    _Unowned<Target>(cell: _makeWeakCell(target))
}

func _loadUnowned<Target>(_ storage: _Unowned<Target>) -> Target {
    _loadWeakCell(storage.cell)
}

func _makeOptionalUnowned<Target>(_ target: Target?) -> _OptionalUnowned<Target> {
    _OptionalUnowned<Target>(reference: target.map(_makeUnowned))
}

func _loadOptionalUnowned<Target>(_ storage: _OptionalUnowned<Target>) -> Target? {
    storage.reference.map(_loadUnowned)
}
