// A persistent red-black tree behind a set-like protocol.
protocol SortedSet: Sequence, ExpressibleByArrayLiteral, CustomStringConvertible where Element: Comparable {
    init()
    func inserting(_ element: Element) -> Self
    func has(_ element: Element) -> Bool
}

extension SortedSet {
    init(arrayLiteral elements: Element...) { self = elements.reduce(Self()) { $0.inserting($1) } }
    var description: String { "{" + map { "\($0)" }.joined(separator: " ") + "}" }
    func union<Other: SortedSet>(_ other: Other) -> Self where Other.Element == Element {
        other.reduce(self) { $0.inserting($1) }
    }
}

enum Color { case red, black }

indirect enum Tree<Element: Comparable>: SortedSet {
    case empty
    case node(Color, Tree, Element, Tree)

    init() { self = .empty }

    func has(_ x: Element) -> Bool {
        guard case let .node(_, l, y, r) = self else { return false }
        return x == y || (x < y ? l : r).has(x)
    }

    private static func balance(_ color: Color, _ l: Tree, _ v: Element, _ r: Tree) -> Tree {
        switch (color, l, v, r) {
        case let (.black, .node(.red, .node(.red, a, x, b), y, c), z, d),
             let (.black, .node(.red, a, x, .node(.red, b, y, c)), z, d),
             let (.black, a, x, .node(.red, .node(.red, b, y, c), z, d)),
             let (.black, a, x, .node(.red, b, y, .node(.red, c, z, d))):
            return .node(.red, .node(.black, a, x, b), y, .node(.black, c, z, d))
        default:
            return .node(color, l, v, r)
        }
    }

    func inserting(_ x: Element) -> Tree {
        func insert(_ t: Tree) -> Tree {
            guard case let .node(c, l, y, r) = t else { return .node(.red, .empty, x, .empty) }
            if x == y { return t }
            return x < y ? Tree.balance(c, insert(l), y, r) : Tree.balance(c, l, y, insert(r))
        }
        guard case let .node(_, l, y, r) = insert(self) else { fatalError("unreachable") }
        return .node(.black, l, y, r)
    }

    struct Iterator: IteratorProtocol {
        var current: Tree
        var stack: [(Element, Tree)] = []
        mutating func next() -> Element? {
            while case let .node(_, l, v, r) = current { stack.append((v, r)); current = l }
            guard let (v, r) = stack.popLast() else { return nil }
            current = r
            return v
        }
    }
    func makeIterator() -> Iterator { Iterator(current: self) }
    var height: Int { if case let .node(_, l, _, r) = self { 1 + Swift.max(l.height, r.height) } else { 0 } }
}

struct Flat<Element: Comparable>: SortedSet {
    var items: [Element] = []
    func has(_ x: Element) -> Bool { items.contains(x) }
    func inserting(_ x: Element) -> Flat { has(x) ? self : Flat(items: (items + [x]).sorted()) }
    func makeIterator() -> IndexingIterator<[Element]> { items.makeIterator() }
}

let tree: Tree = [5, 1, 9, 3]
let flat: Flat<Int> = [4, 9, 2]
print(tree.union(flat), flat.union(tree), tree, tree.has(3), tree.has(4))
let big = (1...1000).reduce(Tree<Int>()) { $0.inserting($1) }
print(big.height, big.reduce(0, +), Array(big.prefix(3)))
