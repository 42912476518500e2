// Sorting strings.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let sorted = (0..<n).map { _ in String(random.next(1_000_000_000), radix: 36) }.sorted()
    print(sorted[0], sorted[n / 2], sorted[n - 1])
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 400_000
run(n)
