// array.swift: Array. Its commonest members are written directly on the buffer, so that they are cheap to compile.

struct Array<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    ExpressibleByArrayLiteral, CustomStringConvertible, CustomDebugStringConvertible
{
    typealias Index = Int
    typealias Iterator = IndexingIterator<[Element]>
    typealias SubSequence = ArraySlice<Element>
    typealias Indices = Range<Int>
    typealias ArrayLiteralElement = Element
    var _buffer: _Buffer<Element>

    @_transparent init() { _buffer = _Buffer<Element>() }
    @_transparent init(_buffer: __owned _Buffer<Element>) { self._buffer = _buffer }
    @_transparent init(arrayLiteral elements: Element...) { self = elements }
    @_transparent init<S: Sequence>(_ elements: S) where S.Element == Element { self = elements._toArray() }

    @_transparent init(_capacity: Int) {
        _buffer = _capacity > 0 ? _Buffer<Element>(capacity: _capacity) : _Buffer<Element>()
    }

    init(repeating element: Element, count: Int) {
        _trapIf(count < 0, "Can't construct Array with count < 0")
        var buffer: _Buffer<Element> = _Buffer<Element>(capacity: count)
        if count > 0 {
            _initialize(element, &buffer[place: 0])
            buffer = _repeatElement(buffer, count)
        }
        buffer.setCount(count)
        _buffer = buffer
    }

    @_transparent var count: Int { return _buffer.count }
    @_transparent var underestimatedCount: Int { return _buffer.count }
    @_transparent var isEmpty: Bool { return _buffer.count == 0 }
    @_transparent var startIndex: Int { return 0 }
    @_transparent var endIndex: Int { return _buffer.count }
    @_transparent var indices: Range<Int> { return Range<Int>(_unchecked: 0, _buffer.count) }
    var capacity: Int { return _buffer.capacity }
    var description: String { return _listDescription }
    var debugDescription: String { return _listDescription }

    @_transparent func index(after i: Int) -> Int { return i + 1 }
    @_transparent func index(before i: Int) -> Int { return i - 1 }
    @_transparent func index(_ i: Int, offsetBy distance: Int) -> Int { return i + distance }
    @_transparent func distance(from start: Int, to end: Int) -> Int { return end - start }
    @_transparent func _toArray() -> [Element] { return self }

    @_transparent func _next(_ position: inout Int) -> Element? {
        let i: Int = position
        if i >= _buffer.count { return nil }
        position = i._plus(1)
        return _buffer[i]
    }

    func _previous(_ position: inout Int) -> Element? {
        if position <= 0 { return nil }
        position = position._plus(-1)
        return _buffer[position]
    }

    @_transparent subscript(position: Int) -> Element {
        get {
            _checkIndex(position, _buffer.count)
            return _buffer[position]
        }
        set {
            _checkIndex(position, _buffer.count)
            _buffer.makeUnique()
            _buffer[place: position] = newValue
        }
        _modify {
            _checkIndex(position, _buffer.count)
            _buffer.makeUnique()
            yield &_buffer[place: position]
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkBounds(bounds)
            return ArraySlice<Element>(_array: self, bias: 0, bounds: bounds)
        }
        set { replaceSubrange(bounds, with: newValue) }
    }

    @_semantics("sequence.filter") func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
        return try _filtered(self, isIncluded)
    }

    mutating func swapAt(_ i: Int, _ j: Int) {
        _checkIndex(i, _buffer.count)
        _checkIndex(j, _buffer.count)
        _buffer.makeUnique()
        _buffer.exchange(i, j)
    }

    mutating func reverse() {
        _buffer.makeUnique()
        _buffer.reverse(from: 0, to: _buffer.count)
    }
}

// Growing.
extension Array {
    mutating func reserveCapacity(_ n: Int) { _buffer.reserve(Swift.max(n, _buffer.count)) }

    @_transparent mutating func append(_ element: __owned Element) {
        let end: Int = _buffer.count
        _buffer.reserve(end._plus(1))
        _initialize(element, &_buffer[place: end])
        _buffer.setCount(end._plus(1))
    }

    @_transparent mutating func append<S: Sequence>(contentsOf elements: S) where S.Element == Element {
        elements._append(to: &self)
    }

    @_transparent func _append(to target: inout [Element]) { target._append(_buffer, 0, count) }

    @_transparent mutating func _append(_ source: _Buffer<Element>, _ start: Int, _ end: Int) {
        _initialize(_appendElements(_take(&_buffer), source, start, end), &_buffer)
    }

    mutating func insert(_ element: __owned Element, at i: Int) {
        let end: Int = _buffer.count
        _checkIndex(i, end &+ 1)
        _buffer.reserve(end &+ 1)
        _buffer.move(from: i, to: i &+ 1, count: end &- i)
        _initialize(element, &_buffer[place: i])
        _buffer.setCount(end &+ 1)
    }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Int>, with elements: C) where C.Element == Element {
        let added: Int = elements.count
        _open(bounds, toHold: added)
        var i: Int = bounds.lowerBound
        let end: Int = i &+ added
        for element in elements {
            _trapIf(i == end, "invalid Collection: more than 'count' elements in collection")
            _initialize(element, &_buffer[place: i])
            i &+= 1
        }
        _trapIf(i != end, "invalid Collection: less than 'count' elements in collection")
        _buffer.setCount(_buffer.count)
    }

    /// Destroys the elements in `bounds`, and leaves `added` uninitialized places where they were.
    mutating func _open(_ bounds: Range<Int>, toHold added: Int) {
        _checkBounds(bounds)
        let tail: Int = _buffer.count &- bounds.upperBound
        let end: Int = bounds.lowerBound + added
        _buffer.reserve(Swift.max(end + tail, _buffer.count))
        for i in bounds { _destroy(&_buffer[place: i]) }
        _buffer.move(from: bounds.upperBound, to: end, count: tail)
        _buffer.setCount(end &+ tail)
    }

    @_transparent static func += (lhs: inout [Element], rhs: [Element]) { lhs._append(rhs._buffer, 0, rhs.count) }

    static func + (lhs: __owned [Element], rhs: [Element]) -> [Element] {
        var result: [Element] = lhs
        result._append(rhs._buffer, 0, rhs.count)
        return result
    }
}

// Shrinking.
extension Array {
    @discardableResult mutating func removeLast() -> Element {
        let last: Int = _buffer.count &- 1
        _trapIf(last < 0, "Can't remove last element from an empty collection")
        _buffer.makeUnique()
        let element: Element = _take(&_buffer[place: last])
        _buffer.setCount(last)
        return element
    }

    mutating func popLast() -> Element? {
        if _buffer.count == 0 { return nil }
        return removeLast()
    }

    @discardableResult mutating func remove(at i: Int) -> Element {
        _checkIndex(i, _buffer.count)
        _buffer.makeUnique()
        let element: Element = _take(&_buffer[place: i])
        _initialize(_closeElements(_take(&_buffer), i, i &+ 1), &_buffer)
        return element
    }

    mutating func removeSubrange(_ bounds: Range<Int>) {
        _checkBounds(bounds)
        if bounds.isEmpty { return }
        _buffer.makeUnique()
        for i in bounds { _destroy(&_buffer[place: i]) }
        _initialize(_closeElements(_take(&_buffer), bounds.lowerBound, bounds.upperBound), &_buffer)
    }

    mutating func removeAll(keepingCapacity: Bool = false) {
        if keepingCapacity && _isUnique(&_buffer) {
            removeSubrange(indices)
        } else {
            self = Array<Element>(_capacity: keepingCapacity ? capacity : 0)
        }
    }

    mutating func removeAll(where shouldRemove: (Element) throws -> Bool) rethrows {
        var kept: Int = 0
        for i in indices {
            let isKept: Bool = try !shouldRemove(self[i])
            swapAt(kept, i)
            kept &+= isKept._word
        }
        removeSubrange(Range<Int>(_unchecked: kept, count))
    }
}

extension Array: Equatable where Element: Equatable {
    static func == (lhs: [Element], rhs: [Element]) -> Bool {
        if lhs.count != rhs.count { return false }
        if lhs._buffer.address == rhs._buffer.address { return true }
        for i in lhs.indices {
            if !(lhs._buffer[i] == rhs._buffer[i]) { return false }
        }
        return true
    }
}

extension Array: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher._mix(count)
        for element in self { element.hash(into: &hasher) }
    }
}

typealias ContiguousArray<Element> = Array<Element>

@_runtime("apus_elements_repeat") func _repeatElement<T>(_ buffer: __owned _Buffer<T>, _ count: Int) -> _Buffer<T>
@_runtime("apus_elements_append") @_semantics("buffer.append")
func _appendElements<T>(_ buffer: __owned _Buffer<T>, _ source: _Buffer<T>, _ start: Int, _ end: Int) -> _Buffer<T>
@_runtime("apus_elements_close") func _closeElements<T>(_ buffer: __owned _Buffer<T>, _ start: Int, _ end: Int) -> _Buffer<T>

// Rearranging a unique buffer.
extension _Buffer {
    @_transparent mutating func move(from source: Int, to target: Int, count: Int) {
        _moveElements(&self[place: target], &self[place: source], count)
    }

    @_transparent mutating func move(from source: Int, to target: Int) {
        let element: Element = _take(&self[place: source])
        _initialize(element, &self[place: target])
    }

    @_transparent mutating func exchange(_ i: Int, _ j: Int) {
        let element: Element = _take(&self[place: i])
        move(from: j, to: i)
        _initialize(element, &self[place: j])
    }

    mutating func reverse(from start: Int, to end: Int) {
        var low: Int = start
        var high: Int = end &- 1
        while low < high {
            exchange(low, high)
            low &+= 1
            high &-= 1
        }
    }
}
