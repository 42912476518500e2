// Parsing integers and decimals.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let integers = (0..<1024).map { _ in String(random.next(1_000_000_000)) }
    let decimals = (0..<1024).map { _ in "\(random.next(1000)).\(random.next(1000))" }
    var sum = 0, real = 0.0
    for i in 0..<n {
        sum += Int(integers[i & 1023])!
        real += Double(decimals[i & 1023])!
    }
    print(sum, real)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
