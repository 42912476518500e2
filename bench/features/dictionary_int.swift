// Filling and reading a large dictionary with integer keys.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    var table: [Int: Int] = [:]
    for i in 0..<n { table[random.next(4 * n)] = i }
    var total = 0
    for key in 0..<2 * n { total += table[key] ?? 0 }
    print(table.count, total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
