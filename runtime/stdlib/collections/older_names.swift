// older_names.swift: the names of types in earlier versions of Swift, which Swift 5 mode still accepts.

typealias CountableRange<Bound: Strideable> = Range<Bound> where Bound.Stride: SignedInteger
typealias CountableClosedRange<Bound: Strideable> = ClosedRange<Bound> where Bound.Stride: SignedInteger
typealias CountablePartialRangeFrom<Bound: Strideable> = PartialRangeFrom<Bound> where Bound.Stride: SignedInteger
typealias DictionaryLiteral<Key, Value> = KeyValuePairs<Key, Value>
typealias DictionaryIndex<Key: Hashable, Value> = Dictionary<Key, Value>.Index
typealias DictionaryIterator<Key: Hashable, Value> = Dictionary<Key, Value>.Iterator
typealias SetIndex<Element: Hashable> = Set<Element>.Index
typealias SetIterator<Element: Hashable> = Set<Element>.Iterator
typealias StrideToIterator<Element: Strideable> = StrideTo<Element>.Iterator
typealias StrideThroughIterator<Element: Strideable> = StrideThrough<Element>.Iterator
typealias EnumeratedIterator<Base: Sequence> = EnumeratedSequence<Base>.Iterator
typealias FlattenCollection<Base: Collection> = FlattenSequence<Base> where Base.Element: Collection
typealias LazyCollection<Base: Collection> = LazySequence<Base>
typealias LazyMapCollection<Base: Collection, Element> = LazyMapSequence<Base, Element>
typealias LazyFilterCollection<Base: Collection> = LazyFilterSequence<Base>
typealias LazyPrefixWhileCollection<Base: Collection> = LazyPrefixWhileSequence<Base>
typealias LazyDropWhileCollection<Base: Collection> = LazyDropWhileSequence<Base>
typealias ReversedRandomAccessCollection<Base: RandomAccessCollection> = ReversedCollection<Base>

extension Collection {
    typealias IndexDistance = Int
}
