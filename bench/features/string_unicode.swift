// Counting, reversing and hashing text outside ASCII.

func run(_ n: Int) {
    let text = String(repeating: "Grüße aus Köln, привет, 日本語 e\u{301} 👍🏽 ", count: n)
    var counts: [Character: Int] = [:]
    for character in text { counts[character, default: 0] += 1 }
    print(text.count, counts.count, String(text.reversed()).utf8.count)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 50_000
run(n)
