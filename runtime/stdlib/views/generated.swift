// generated.swift: sequences and collections that are made from a value or a function.

struct Repeated<Element>: RandomAccessCollection {
    typealias Index = Int
    typealias Iterator = IndexingIterator<Repeated<Element>>
    typealias SubSequence = Slice<Repeated<Element>>
    typealias Indices = Range<Int>
    let count: Int
    let repeatedValue: Element

    var startIndex: Int { return 0 }
    var endIndex: Int { return count }

    subscript(position: Int) -> Element {
        _checkIndex(position, count)
        return repeatedValue
    }
}

func repeatElement<T>(_ element: T, count: Int) -> Repeated<T> {
    _trapIf(count < 0, "Repetition count should be non-negative")
    return Repeated<T>(count: count, repeatedValue: element)
}

struct EmptyCollection<Element>: RandomAccessCollection {
    typealias Index = Int
    typealias Iterator = IndexingIterator<EmptyCollection<Element>>
    typealias SubSequence = Slice<EmptyCollection<Element>>
    typealias Indices = Range<Int>

    init() {}
    var startIndex: Int { return 0 }
    var endIndex: Int { return 0 }
    subscript(position: Int) -> Element { _trap("Index out of range") }
}

struct CollectionOfOne<Element>: RandomAccessCollection, MutableCollection {
    typealias Index = Int
    typealias Iterator = IndexingIterator<CollectionOfOne<Element>>
    typealias SubSequence = Slice<CollectionOfOne<Element>>
    typealias Indices = Range<Int>
    var _element: Element

    init(_ element: Element) { _element = element }
    var startIndex: Int { return 0 }
    var endIndex: Int { return 1 }

    subscript(position: Int) -> Element {
        get {
            _checkIndex(position, 1)
            return _element
        }
        set {
            _checkIndex(position, 1)
            _element = newValue
        }
    }
}

struct KeyValuePairs<Key, Value>: RandomAccessCollection, ExpressibleByDictionaryLiteral, CustomStringConvertible {
    typealias Element = (key: Key, value: Value)
    typealias Index = Int
    typealias Iterator = IndexingIterator<KeyValuePairs<Key, Value>>
    typealias SubSequence = Slice<KeyValuePairs<Key, Value>>
    typealias Indices = Range<Int>
    let _pairs: [(Key, Value)]

    init(dictionaryLiteral elements: (Key, Value)...) { _pairs = elements }
    var startIndex: Int { return 0 }
    var endIndex: Int { return _pairs.count }
    var description: String { return _pairsDescription(_toArray()) }

    subscript(position: Int) -> (key: Key, value: Value) {
        return (key: _pairs[position].0, value: _pairs[position].1)
    }
}

struct UnfoldSequence<Element, State>: Sequence, IteratorProtocol {
    typealias Iterator = UnfoldSequence<Element, State>
    var _state: State
    let _step: (inout State) -> Element?
    var _isFinished: Bool

    mutating func next() -> Element? {
        if !_isFinished, let element = _step(&_state) { return element }
        _isFinished = true
        return nil
    }
}

typealias UnfoldFirstSequence<T> = UnfoldSequence<T, (T?, Bool)>

func sequence<T, State>(state: State, next: @escaping (inout State) -> T?) -> UnfoldSequence<T, State> {
    return UnfoldSequence<T, State>(_state: state, _step: next, _isFinished: false)
}

/// The state is the latest element and whether it is still to be given, so `next` never runs ahead.
func sequence<T>(first: T, next: @escaping (T) -> T?) -> UnfoldSequence<T, (T?, Bool)> {
    let start: (T?, Bool) = (Optional<T>.some(first), true)
    return sequence(state: start) { (state: inout (T?, Bool)) -> T? in
        if !state.1 { state.0 = next(state.0!) }
        state.1 = false
        return state.0
    }
}

struct IteratorSequence<Base: IteratorProtocol>: Sequence, IteratorProtocol {
    typealias Element = Base.Element
    typealias Iterator = IteratorSequence<Base>
    var _base: Base

    init(_ base: Base) { _base = base }
    mutating func next() -> Base.Element? { return _base.next() }
}

extension CollectionOfOne: CustomDebugStringConvertible {
    var debugDescription: String { return "CollectionOfOne(\(String(reflecting: _element)))" }
}
