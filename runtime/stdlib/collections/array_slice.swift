// array_slice.swift: a view of part of an array, with the array's indices. Changing one that shares its storage
// copies only the part in view.

struct ArraySlice<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection,
    ExpressibleByArrayLiteral, CustomStringConvertible, CustomDebugStringConvertible
{
    typealias Index = Int
    typealias Iterator = IndexingIterator<ArraySlice<Element>>
    typealias SubSequence = ArraySlice<Element>
    typealias Indices = Range<Int>
    typealias ArrayLiteralElement = Element
    var _array: [Element]
    /// The index that the array's first element has in the slice.
    var _bias: Int
    var _start: Int
    var _end: Int

    @_transparent init(_array: __owned [Element], bias: Int, bounds: Range<Int>) {
        self._array = _array
        _bias = bias
        _start = bounds.lowerBound
        _end = bounds.upperBound
    }

    init() { self.init(_whole: Array<Element>()) }
    init(_whole array: [Element]) { self.init(_array: array, bias: 0, bounds: array.indices) }
    init(arrayLiteral elements: Element...) { self.init(_whole: elements) }
    init<S: Sequence>(_ elements: S) where S.Element == Element { self.init(_whole: elements._toArray()) }

    @_transparent var startIndex: Int { return _start }
    @_transparent var endIndex: Int { return _end }
    @_transparent var count: Int { return _end &- _start }
    var description: String { return _listDescription }
    var debugDescription: String { return "ArraySlice(\(_listDescription))" }

    @_transparent func _next(_ position: inout Int) -> Element? {
        let i: Int = position
        if i >= _end { return nil }
        position = i._plus(1)
        return _array._buffer[i &- _bias]
    }

    func _toArray() -> [Element] {
        if count == _array.count { return _array }
        return _copiedElements()
    }

    func _copiedElements() -> [Element] {
        var result: [Element] = Array<Element>(_capacity: count)
        _append(to: &result)
        return result
    }

    func _append(to target: inout [Element]) { target._append(_array._buffer, _start &- _bias, _end &- _bias) }

    @_cold mutating func _compact() {
        _array = _copiedElements()
        _bias = _start
    }

    @_transparent mutating func _own() {
        if !_isUnique(&_array._buffer) { _compact() }
    }

    subscript(position: Int) -> Element {
        get {
            _checkIndex(position &- _start, count)
            return _array._buffer[position &- _bias]
        }
        _modify {
            _checkIndex(position &- _start, count)
            _own()
            let offset: Int = position &- _bias
            yield &_array[offset]
        }
    }

    subscript(bounds: Range<Int>) -> ArraySlice<Element> {
        get {
            _checkBounds(bounds)
            return ArraySlice<Element>(_array: _array, bias: _bias, bounds: bounds)
        }
        set { replaceSubrange(bounds, with: newValue) }
    }

    @_semantics("sequence.filter") func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> [Element] {
        return try _filtered(self, isIncluded)
    }

    /// A slice used as a queue sheds its dead front once that is the larger part.
    @_transparent mutating func _ownToGrow() {
        if _start &- _bias > count &+ 16 || !_isUnique(&_array._buffer) { _compact() }
    }

    mutating func append(_ element: __owned Element) {
        _ownToGrow()
        let offset: Int = _end &- _bias
        if offset < _array.count {
            _array[offset] = element
        } else {
            _array.append(element)
        }
        _end += 1
    }

    mutating func append<S: Sequence>(contentsOf elements: S) where S.Element == Element {
        _ownToGrow()
        _array.removeSubrange(Range<Int>(_unchecked: _end &- _bias, _array.count))
        elements._append(to: &_array)
        _end = _bias + _array.count
    }

    mutating func reverse() {
        _own()
        _array._buffer.makeUnique()
        _array._buffer.reverse(from: _start &- _bias, to: _end &- _bias)
    }

    mutating func replaceSubrange<C: Collection>(_ bounds: Range<Int>, with elements: C) where C.Element == Element {
        _checkBounds(bounds)
        _own()
        let before: Int = _array.count
        let inner: Range<Int> = Range<Int>(_unchecked: bounds.lowerBound &- _bias, bounds.upperBound &- _bias)
        _array.replaceSubrange(inner, with: elements)
        _end += _array.count - before
    }
}

extension ArraySlice: Equatable where Element: Equatable {
    static func == (lhs: ArraySlice<Element>, rhs: ArraySlice<Element>) -> Bool {
        return lhs.count == rhs.count && lhs.elementsEqual(rhs)
    }
}

extension ArraySlice: Hashable where Element: Hashable {
    func hash(into hasher: inout Hasher) {
        hasher._mix(count)
        for element in self { element.hash(into: &hasher) }
    }
}
