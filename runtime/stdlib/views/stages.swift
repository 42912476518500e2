// stages.swift: what the pass `fuse-chains` puts in place of the eager steps of a chain. Each view takes the
// generic arguments and operands of the method that it stands for.

@_transparent func _mapView<S: Sequence, T>(
    _ source: S, _ transform: @escaping (S.Element) -> T
) -> LazyMapSequence<S, T> {
    return LazyMapSequence<S, T>(_base: source, _transform: transform)
}

@_transparent func _filterView<S: Sequence>(
    _ source: S, _ isIncluded: @escaping (S.Element) -> Bool
) -> LazyFilterSequence<S> {
    return LazyFilterSequence<S>(_base: source, _predicate: isIncluded)
}

@_transparent func _compactMapView<S: Sequence, T>(
    _ source: S, _ transform: @escaping (S.Element) -> T?
) -> _CompactIterator<S.Iterator, T> {
    return _CompactIterator<S.Iterator, T>(base: source.makeIterator(), transform: transform)
}

@_transparent func _flatMapView<S: Sequence, Segment: Sequence>(
    _ source: S, _ transform: @escaping (S.Element) -> Segment
) -> FlattenSequence<LazyMapSequence<S, Segment>> {
    return FlattenSequence<LazyMapSequence<S, Segment>>(_base: _mapView(source, transform))
}

func _elementCount<S: Sequence>(_ source: S) -> Int {
    var total: Int = 0
    for _ in source { total &+= 1 }
    return total
}

struct _CompactIterator<Base: IteratorProtocol, Element>: IteratorProtocol, Sequence {
    typealias Iterator = _CompactIterator<Base, Element>
    var base: Base
    let transform: (Base.Element) -> Element?

    @inline(__always) mutating func next() -> Element? {
        while let element = base.next() {
            if let value = transform(element) { return Optional<Element>.some(value) }
        }
        return nil
    }
}
