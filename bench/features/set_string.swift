// Finding the distinct strings among many.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    var seen = Set<String>(), repeats = 0
    for _ in 0..<n where !seen.insert("id-" + String(random.next(n))).inserted { repeats += 1 }
    print(seen.count, repeats)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
