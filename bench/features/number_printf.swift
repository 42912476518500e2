// Formatting with String(format:).
import Foundation

func run(_ n: Int) {
    var total = 0
    for i in 0..<n { total += String(format: "%5d %.3f", i, Double(i) / 7).utf8.count }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 100_000
run(n)
