// comparators.swift: sorting by a list of key paths.
// Loaded for: KeyPathComparator SortOrder

enum SortOrder {
    case forward, reverse
}

struct KeyPathComparator<Compared> {
    let _precedes: (Compared, Compared) -> Bool
    var order: SortOrder

    init<Value: Comparable>(_ keyPath: KeyPath<Compared, Value>, order: SortOrder = .forward) {
        _precedes = { (a: Compared, b: Compared) -> Bool in a[keyPath: keyPath] < b[keyPath: keyPath] }
        self.order = order
    }

    func compare(_ a: Compared, _ b: Compared) -> ComparisonResult {
        let forward: Int = _precedes(b, a)._word - _precedes(a, b)._word
        return ComparisonResult(_order: order == .forward ? forward : -forward)
    }
}

extension Sequence {
    func sorted(using comparator: KeyPathComparator<Element>) -> [Element] { return sorted(using: [comparator]) }

    func sorted(using comparators: [KeyPathComparator<Element>]) -> [Element] {
        return sorted { (a: Element, b: Element) -> Bool in
            for comparator in comparators {
                let order: ComparisonResult = comparator.compare(a, b)
                if order != .orderedSame { return order == .orderedAscending }
            }
            return false
        }
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func sort(using comparator: KeyPathComparator<Element>) { sort(using: [comparator]) }
    mutating func sort(using comparators: [KeyPathComparator<Element>]) { _overwrite(startIndex..<endIndex, with: sorted(using: comparators)) }
}
