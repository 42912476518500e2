// Unions, intersections and differences of integer sets.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let sets = (0..<8).map { _ in Set((0..<1000).map { _ in random.next(4000) }) }
    var total = 0
    for i in 0..<n {
        let a = sets[i & 7], b = sets[(i >> 3) & 7]
        total += a.union(b).count + a.intersection(b).count + a.subtracting(b).count
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 2_000
run(n)
