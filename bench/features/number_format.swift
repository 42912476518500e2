// Turning integers and doubles into text.

func run(_ n: Int) {
    var total = 0
    for i in 0..<n { total += String(i * 7919).utf8.count + String(Double(i) / 7).utf8.count }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_500_000
run(n)
