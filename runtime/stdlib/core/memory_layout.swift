// memory_layout.swift: the size of a type's values.

@_runtime("apus_type_size") @_pure func _size<T>(_ marker: _TypeMarker<T>) -> Int
@_runtime("apus_type_alignment") @_pure func _alignment<T>(_ marker: _TypeMarker<T>) -> Int

/// Names a type in a call and takes no room, so C receives only the descriptor.
struct _TypeMarker<T> {}

enum MemoryLayout<T> {
    static var size: Int { return _size(_TypeMarker<T>()) }
    static var stride: Int { return Swift.max(size, 1) }
    static var alignment: Int { return _alignment(_TypeMarker<T>()) }
    static func size(ofValue value: T) -> Int { return size }
    static func stride(ofValue value: T) -> Int { return stride }
    static func alignment(ofValue value: T) -> Int { return alignment }
}
