// Inserting and removing keys that are multiples of a power of two.

func run(_ n: Int) {
    var table: [Int: Int] = [:], total = 0
    for i in 0..<n {
        table[i << 16] = i
        total += table.removeValue(forKey: (i - 1000) << 16) ?? 0
    }
    print(table.count, total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
