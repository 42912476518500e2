// Comparing short and long strings.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let words = (0..<1024).map { String(repeating: "ab", count: $0 % 12) + String(random.next(50)) }
    var total = 0
    for i in 0..<n {
        let a = words[i & 1023], b = words[(i >> 3) & 1023]
        if a == b { total += 2 } else if a < b { total += 1 }
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 10_000_000
run(n)
