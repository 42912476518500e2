// Splitting text into lines and fields.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let text = (0..<n).map { _ in "\(random.next(999)),north,\(random.next(99_999)),x" }.joined(separator: "\n")
    var total = 0
    for line in text.split(separator: "\n") { total += line.split(separator: ",").count }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200_000
run(n)
