// A persistent leftist heap, filled and drained.

indirect enum Heap {
    case empty
    case node(rank: Int, value: Int, left: Heap, right: Heap)

    var rank: Int {
        if case .node(let rank, _, _, _) = self { return rank }
        return 0
    }

    static func join(_ value: Int, _ a: Heap, _ b: Heap) -> Heap {
        a.rank >= b.rank
            ? .node(rank: b.rank + 1, value: value, left: a, right: b)
            : .node(rank: a.rank + 1, value: value, left: b, right: a)
    }

    func merged(with other: Heap) -> Heap {
        guard case let .node(_, x, left, right) = self else { return other }
        guard case let .node(_, y, otherLeft, otherRight) = other else { return self }
        return x <= y
            ? .join(x, left, right.merged(with: other))
            : .join(y, otherLeft, merged(with: otherRight))
    }

    func inserting(_ value: Int) -> Heap { merged(with: .node(rank: 1, value: value, left: .empty, right: .empty)) }

    func popped() -> (Int, Heap)? {
        guard case let .node(_, value, left, right) = self else { return nil }
        return (value, left.merged(with: right))
    }
}

func run(_ rounds: Int) {
    var seed = 6, digest = 0
    for _ in 0..<rounds {
        var heap = Heap.empty
        for _ in 0..<5000 {
            seed = seed * 48271 % 2_147_483_647
            heap = heap.inserting(seed % 100_000)
        }
        while let (least, rest) = heap.popped() {
            digest = (digest * 31 + least) % 1_000_000_007
            heap = rest
        }
    }
    print("digest \(digest)")
}

run(CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 60)
