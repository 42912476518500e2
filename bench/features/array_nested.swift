// Dynamic programming over an array of arrays.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let a = (0..<n).map { _ in random.next(4) }, b = (0..<1000).map { _ in random.next(4) }
    var table = [[Int32]](repeating: [Int32](repeating: 0, count: b.count + 1), count: n + 1)
    for i in 1...n {
        for j in 1...b.count {
            table[i][j] = a[i - 1] == b[j - 1] ? table[i - 1][j - 1] + 1 : max(table[i - 1][j], table[i][j - 1])
        }
    }
    print(table[n / 100][b.count])
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 30_000
run(n)
