// Initializers in constrained extensions, and members that restate a generic parameter.
final class Trie<E: Hashable> { typealias Node = TrieNode<E>; fileprivate let root = Node(); var n: Int { root.kids.count } }
final class TrieNode<T: Hashable> { var kids: [T: TrieNode] = [:]; var end = false }
extension Trie where E == Character { convenience init(_ ws: String...) { self.init(); for w in ws { var n = root; for c in w { if n.kids[c] == nil { n.kids[c] = Node() }; n = n.kids[c]! } } } }
print(Trie("ab", "c").n)
private enum Color { case r, b }
public class RB<T: Comparable>: Equatable { public typealias N = RB<T>; fileprivate var color: Color = .b; fileprivate var key: T?; var l: N?; weak var p: N?
 public init(key: T?, l: N?) { self.key = key; self.l = l; self.l?.p = self }; public convenience init() { self.init(key: nil, l: nil) }; public convenience init(key: T?) { self.init(key: key, l: N()) } }
extension RB { static public func == <T>(a: RB<T>, b: RB<T>) -> Bool { a.key == b.key } }
let r = RB(key: 1); print(r == r.l, r.l?.p == r, r.color)
open class AVL<Key: Comparable, Payload> { public typealias Node = RB<Key>; fileprivate(set) var root: Node?; public init() {} }
extension AVL: CustomDebugStringConvertible { public var debugDescription: String { "avl" } }; print(AVL<Int, String>())
