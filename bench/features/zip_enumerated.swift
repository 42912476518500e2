// Pairing, numbering and reversing arrays.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let a = (0..<1000).map { _ in random.next(100) }
    var total = 0
    for round in 0..<n {
        for (i, (x, y)) in zip(a, a.reversed()).enumerated() { total &+= (i ^ round) * x + y }
        total &+= zip(a, a.dropFirst()).filter { $0 < $1 }.count
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 20_000
run(n)
