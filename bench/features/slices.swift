// Recursion over slices, and sliding windows.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func sum(_ values: ArraySlice<Int>) -> Int {
    values.count < 2 ? values.first ?? 0 : sum(values.prefix(values.count / 2)) + sum(values.dropFirst(values.count / 2))
}

func run(_ n: Int) {
    var random = Generator()
    let values = (0..<n).map { _ in random.next(1000) }
    var best = 0
    for start in 0..<n - 16 { best = max(best, values[start..<start + 16].reduce(0, +)) }
    print(sum(values[...]), best)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
