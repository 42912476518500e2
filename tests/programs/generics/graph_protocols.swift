protocol Graph { associatedtype Node: Hashable; associatedtype Neighbours: Sequence where Neighbours.Element == Node; func neighbours(of node: Node) -> Neighbours }
protocol Weighted: Graph { associatedtype Weight: Comparable & AdditiveArithmetic; func weight(_ a: Node, _ b: Node) -> Weight }
struct Walk<G: Graph>: Sequence, IteratorProtocol {
    let graph: G; var queue: [G.Node], seen: Set<G.Node>
    mutating func next() -> G.Node? {
        guard !queue.isEmpty else { return nil }
        let node = queue.removeFirst()
        queue += graph.neighbours(of: node).filter { seen.insert($0).inserted }
        return node
    }
}
extension Graph { func walk(from start: Node) -> some Sequence<Node> { Walk(graph: self, queue: [start], seen: [start]) }; var kind: String { "graph" } }
extension Weighted {
    var kind: String { "weighted" }
    func cost<Path: Collection>(of path: Path) -> Weight where Path.Element == Node { zip(path, path.dropFirst()).map(weight).reduce(.zero, +) }
}
extension Graph where Node: Comparable { func top(from start: Node) -> Node { walk(from: start).max()! } }
struct Collatz: Weighted {
    func neighbours(of n: Int) -> CollectionOfOne<Int> { CollectionOfOne(n % 2 == 0 ? n / 2 : 3 * n + 1) }
    func weight(_ a: Int, _ b: Int) -> Double { Double(abs(a - b)) / 2 }
}
extension Dictionary: Graph where Value: Sequence, Value.Element == Key {
    func neighbours(of node: Key) -> [Key] { self[node].map(Array.init) ?? [] }
}
func kind<G: Graph>(of graph: G) -> String { graph.kind }
let letters: [Character: String] = ["a": "bc", "b": "d", "d": "az"]
print(String(letters.walk(from: "a")), letters.top(from: "b"), Collatz().top(from: 27), Collatz().cost(of: Array(Collatz().walk(from: 6))))
print(Collatz().kind, kind(of: Collatz()), Collatz.Weight.self, [Character: String].Neighbours.self)
