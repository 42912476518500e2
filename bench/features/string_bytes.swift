// Walking the UTF-8 and scalar views.

func run(_ n: Int) {
    let text = String(repeating: "the quick brown fox ", count: 2000)
    var hash = 0
    for _ in 0..<n {
        for byte in text.utf8 { hash = hash &* 31 &+ Int(byte) }
        hash &+= text.unicodeScalars.reduce(0) { $0 + Int($1.value) }
    }
    print(hash)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000
run(n)
