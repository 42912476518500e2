// A lazy chain of maps and filters.

func run(_ n: Int) {
    print((0..<n).lazy.map { $0 &* 3 }.filter { $0 % 7 != 0 }.compactMap { $0 % 5 == 0 ? nil : $0 / 2 }.reduce(0, &+))
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 60_000_000
run(n)
