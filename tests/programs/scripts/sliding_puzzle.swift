// A* over board states, with a generic priority queue.
struct PriorityQueue<T: Comparable> {
    private var heap = [T]()
    var isEmpty: Bool { return heap.isEmpty }

    mutating func push(_ element: T) {
        heap.append(element)
        var index = heap.count - 1
        while index > 0 && heap[index] < heap[(index - 1) / 2] {
            heap.swapAt((index - 1) / 2, index)
            index = (index - 1) / 2
        }
    }

    mutating func pop() -> T? {
        if heap.isEmpty { return nil }
        heap.swapAt(0, heap.count - 1)
        let top = heap.removeLast()
        var index = 0
        while 2 * index + 1 < heap.count {
            var j = 2 * index + 1
            if j < heap.count - 1 && heap[j + 1] < heap[j] { j += 1 }
            if heap[index] <= heap[j] { break }
            heap.swapAt(index, j)
            index = j
        }
        return top
    }
}

class Node<T>: Comparable, Hashable {
    let state: T
    let parent: Node?
    let cost: Float
    let heuristic: Float
    init(state: T, parent: Node?, cost: Float = 0.0, heuristic: Float = 0.0) {
        self.state = state
        self.parent = parent
        self.cost = cost
        self.heuristic = heuristic
    }
    var hashValue: Int { return Int(cost + heuristic) }
    func hash(into hasher: inout Hasher) { hasher.combine(cost + heuristic) }
}

func < <T>(lhs: Node<T>, rhs: Node<T>) -> Bool { return (lhs.cost + lhs.heuristic) < (rhs.cost + rhs.heuristic) }
func == <T>(lhs: Node<T>, rhs: Node<T>) -> Bool { return lhs === rhs }

func astar<State: Hashable>(_ initial: State, goalTest: (State) -> Bool, successors: (State) -> [State],
                            heuristic: (State) -> Float) -> Node<State>? {
    var frontier = PriorityQueue<Node<State>>()
    frontier.push(Node(state: initial, parent: nil, cost: 0, heuristic: heuristic(initial)))
    var explored = Dictionary<State, Float>()
    explored[initial] = 0
    while let current = frontier.pop() {
        if goalTest(current.state) { print("explored", explored.count); return current }
        for child in successors(current.state) {
            let newcost = current.cost + 1
            if (explored[child] == nil) || (explored[child]! > newcost) {
                explored[child] = newcost
                frontier.push(Node(state: child, parent: current, cost: newcost, heuristic: heuristic(child)))
            }
        }
    }
    return nil
}

typealias Board = [Int8]
func slides(_ b: Board) -> [Board] {
    let gap = b.firstIndex(of: 0)!
    return [gap - 3, gap + 3, gap % 3 > 0 ? gap - 1 : -1, gap % 3 < 2 ? gap + 1 : -1].filter(b.indices.contains).map {
        var next = b
        next.swapAt(gap, $0)
        return next
    }
}
func manhattan(_ b: Board) -> Float {
    var total = 0
    for (i, tile) in b.enumerated() where tile != 0 {
        let home = Int(tile) - 1
        total += abs(i / 3 - home / 3) + abs(i % 3 - home % 3)
    }
    return Float(total)
}

if var node = astar([8, 1, 3, 4, 0, 2, 7, 6, 5], goalTest: { manhattan($0) == 0 }, successors: slides, heuristic: manhattan) {
    var tiles: [Int8] = []
    while let parent = node.parent {
        tiles.insert(node.state[parent.state.firstIndex(of: 0)!], at: 0)
        node = parent
    }
    print(tiles.count, tiles)
}
