// set_algebra.swift: what all sets can do, and sets of bits.

protocol SetAlgebra<Element>: Equatable, ExpressibleByArrayLiteral {
    associatedtype Element
    associatedtype ArrayLiteralElement = Element
    init()
    var isEmpty: Bool { get }
    func contains(_ member: Element) -> Bool
    func union(_ other: Self) -> Self
    func intersection(_ other: Self) -> Self
    func symmetricDifference(_ other: Self) -> Self
    func subtracting(_ other: Self) -> Self
    func isSubset(of other: Self) -> Bool
    func isSuperset(of other: Self) -> Bool
    func isDisjoint(with other: Self) -> Bool
    func isStrictSubset(of other: Self) -> Bool
    func isStrictSuperset(of other: Self) -> Bool
    @discardableResult mutating func insert(_ member: Element) -> (inserted: Bool, memberAfterInsert: Element)
    @discardableResult mutating func remove(_ member: Element) -> Element?
    @discardableResult mutating func update(with member: Element) -> Element?
    mutating func formUnion(_ other: Self)
    mutating func formIntersection(_ other: Self)
    mutating func formSymmetricDifference(_ other: Self)
    mutating func subtract(_ other: Self)
}

extension SetAlgebra {
    init<S: Sequence>(_ members: S) where S.Element == Element {
        self.init()
        for member in members { insert(member) }
    }

    var isEmpty: Bool { return self == Self() }
    @_disfavoredOverload func subtracting(_ other: Self) -> Self { return intersection(symmetricDifference(other)) }
    @_disfavoredOverload func isSubset(of other: Self) -> Bool { return intersection(other) == self }
    @_disfavoredOverload func isSuperset(of other: Self) -> Bool { return other.isSubset(of: self) }
    @_disfavoredOverload func isDisjoint(with other: Self) -> Bool { return intersection(other).isEmpty }
    @_disfavoredOverload func isStrictSubset(of other: Self) -> Bool { return self != other && isSubset(of: other) }
    @_disfavoredOverload func isStrictSuperset(of other: Self) -> Bool { return other.isStrictSubset(of: self) }
    @_disfavoredOverload mutating func subtract(_ other: Self) { self = subtracting(other) }
}

extension SetAlgebra where ArrayLiteralElement == Element {
    init(arrayLiteral elements: Element...) { self.init(elements) }
}

protocol OptionSet: SetAlgebra, RawRepresentable {
    associatedtype Element = Self
    init(rawValue: RawValue)
}

extension OptionSet where RawValue: FixedWidthInteger {
    init() { self.init(rawValue: RawValue.zero) }
    func union(_ other: Self) -> Self { return Self(rawValue: rawValue | other.rawValue) }
    func intersection(_ other: Self) -> Self { return Self(rawValue: rawValue & other.rawValue) }
    func symmetricDifference(_ other: Self) -> Self { return Self(rawValue: rawValue ^ other.rawValue) }
    mutating func formUnion(_ other: Self) { self = union(other) }
    mutating func formIntersection(_ other: Self) { self = intersection(other) }
    mutating func formSymmetricDifference(_ other: Self) { self = symmetricDifference(other) }
}

extension OptionSet where Element == Self {
    func contains(_ member: Self) -> Bool { return isSuperset(of: member) }

    @discardableResult mutating func insert(_ member: Self) -> (inserted: Bool, memberAfterInsert: Self) {
        let isNew: Bool = !contains(member)
        formUnion(member)
        return (inserted: isNew, memberAfterInsert: member)
    }

    @discardableResult mutating func remove(_ member: Self) -> Self? {
        let old: Self? = _overlap(member)
        subtract(member)
        return old
    }

    @discardableResult mutating func update(with member: Self) -> Self? {
        let old: Self? = _overlap(member)
        formUnion(member)
        return old
    }

    func _overlap(_ other: Self) -> Self? {
        let common: Self = intersection(other)
        if common.isEmpty { return nil }
        return common
    }
}
