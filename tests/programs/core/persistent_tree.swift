enum Tree<Key: Comparable> {
    case empty
    indirect case node(left: Tree, key: Key, right: Tree)
    init(_ keys: Key...) { self = keys.reduce(.empty) { $0.adding($1) } }
    func adding(_ new: Key) -> Tree {
        guard case let .node(l, k, r) = self else { return .node(left: .empty, key: new, right: .empty) }
        return new < k ? .node(left: l.adding(new), key: k, right: r) : new > k ? .node(left: l, key: k, right: r.adding(new)) : self
    }
    func fold<R>(_ base: R, _ join: (R, Key, R) -> R) -> R {
        switch self {
        case .empty: return base
        case .node(left: let l, key: let k, right: let r): return join(l.fold(base, join), k, r.fold(base, join))
        }
    }
    var height: Int { fold(0) { l, _, r in 1 + max(l, r) } }
    var keys: [Key] { fold([]) { $0 + [$1] + $2 } }
    var rotated: Tree {
        if case .node(.node(let a, let x, let b), let y, let c) = self { return .node(left: a, key: x, right: .node(left: b, key: y, right: c)) }
        return self
    }
    static func same(_ a: Tree, _ b: Tree) -> Bool {
        switch (a, b) {
        case (.empty, .empty): return true
        case (.empty, _), (_, .empty): return false
        case let (.node(l1, k1, r1), .node(l2, k2, r2)): return k1 == k2 && same(l1, l2) && same(r1, r2)
        }
    }
}
let first = Tree(5, 3, 8, 1, 4, 0), second = first.adding(9)
print(first.keys, second.keys, first.height, first.rotated.height, Tree.same(first, first.adding(3)), Tree.same(first, second))
print(Tree("b", "a"), Tree<Double>())
