// array_builder.swift: fills a new array. Its count stays in a register, and nothing tests whether it is shared.

struct _ArrayBuilder<Element> {
    var buffer: _Buffer<Element>
    var count: Int
    var capacity: Int

    @_transparent init(capacity: Int) {
        buffer = Array<Element>(_capacity: capacity)._buffer
        count = 0
        self.capacity = capacity
    }

    /// An element that is not kept must be plain data, since nothing destroys it.
    @_transparent mutating func add(_ element: __owned Element, keeping isKept: Bool) {
        if count == capacity {
            if !isKept { return }
            finish()
            buffer.reserve(count._plus(1))
            capacity = buffer.capacity
        }
        _initialize(element, &buffer[place: count])
        count = count._plus(isKept._word)
    }

    /// Needed before the buffer is used or released.
    @_transparent mutating func finish() { buffer.setCount(count) }
}

/// Whether values of the type hold no references. Only the optimizer ever finds that they are.
@_semantics("type.is_plain_data") @inline(never) func _isPlainData<T>(_ marker: _TypeMarker<T>) -> Bool { return false }
