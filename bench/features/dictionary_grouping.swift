// Grouping values into arrays and transforming the groups.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let groups = Dictionary(grouping: (0..<n).map { _ in random.next(1_000_000) }) { $0 % 1000 }
    let sums = groups.mapValues { $0.reduce(0, +) }.filter { $0.key % 2 == 0 }
    print(sums.count, sums.values.reduce(0, +))
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 2_000_000
run(n)
