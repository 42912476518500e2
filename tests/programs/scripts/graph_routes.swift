// Dijkstra, Kruskal and a topological order on adjacency lists.
struct Heap<Element> {
    var items: [Element] = []
    let before: (Element, Element) -> Bool

    mutating func push(_ item: Element) {
        items.append(item)
        var i = items.count - 1
        while i > 0, before(items[i], items[(i - 1) / 2]) {
            items.swapAt(i, (i - 1) / 2)
            i = (i - 1) / 2
        }
    }

    mutating func pop() -> Element? {
        if items.count <= 1 { return items.popLast() }
        let top = items[0]
        items[0] = items.removeLast()
        var i = 0
        while true {
            var best = i
            for child in [2 * i + 1, 2 * i + 2] where child < items.count && before(items[child], items[best]) {
                best = child
            }
            if best == i { return top }
            items.swapAt(i, best)
            i = best
        }
    }
}

struct Graph {
    struct Edge { let from, to, cost: Int }
    var adjacent: [[Edge]]
    init(size: Int, _ edges: [(Int, Int, Int)]) {
        adjacent = Array(repeating: [], count: size)
        edges.forEach { adjacent[$0.0].append(Edge(from: $0.0, to: $0.1, cost: $0.2)) }
    }

    func distances(from source: Int) -> [Int] {
        var dist = adjacent.map { _ in Int.max }
        var queue = Heap<(node: Int, cost: Int)> { $0.cost < $1.cost }
        queue.push((source, 0))
        while let (node, cost) = queue.pop() {
            if cost >= dist[node] { continue }
            dist[node] = cost
            for e in adjacent[node] { queue.push((node: e.to, cost: cost + e.cost)) }
        }
        return dist
    }

    func spanningTree() -> [Edge] {
        var parent = Array(adjacent.indices)
        func find(_ x: Int) -> Int {
            if parent[x] != x { parent[x] = find(parent[x]) }
            return parent[x]
        }
        return adjacent.flatMap { $0 }.sorted { $0.cost < $1.cost }.filter { edge in
            let a = find(edge.from), b = find(edge.to)
            parent[a] = b
            return a != b
        }
    }

    func topological() -> [Int] {
        var seen = [Bool](repeating: false, count: adjacent.count), order = [Int]()
        func visit(_ n: Int) {
            guard !seen[n] else { return }
            seen[n].toggle()
            adjacent[n].map { $0.to }.forEach(visit)
            order.append(n)
        }
        adjacent.indices.forEach(visit)
        return order.reversed()
    }
}

let g = Graph(size: 6, [(0, 1, 7), (0, 2, 9), (0, 5, 14), (1, 2, 10), (1, 3, 15), (2, 3, 11), (2, 5, 2), (3, 4, 6), (5, 4, 9)])
print(g.distances(from: 0), g.distances(from: 2).map { $0 == .max ? "-" : "\($0)" })
print(g.spanningTree())
print(g.topological())
