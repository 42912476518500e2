// Counting with short and long string keys.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let words = (0..<5000).map { $0 % 4 == 0 ? "a rather longer key \($0)" : "key\($0)" }
    var counts: [String: Int] = [:]
    for _ in 0..<n { counts[words[random.next(words.count)], default: 0] += 1 }
    print(counts.count, counts.values.max()!)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
