// Printing a million lines.

func run(_ n: Int) {
    for i in 0..<n { print(i, "is a line of about a hundred bytes, which another benchmark reads back from its input", i % 7) }
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
