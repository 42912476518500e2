// Making short strings by interpolation.

func run(_ n: Int) {
    var total = 0
    for i in 0..<n { total += "item \(i) of \(n): \(i % 3 == 0 ? "yes" : "no")".utf8.count }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
