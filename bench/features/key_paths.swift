// Reading and writing through key paths held in an array.

struct Stats { var hits = 0, misses = 0, errors = 0 }

func run(_ n: Int) {
    let paths: [WritableKeyPath<Stats, Int>] = [\.hits, \.misses, \.errors]
    var stats = Stats()
    for i in 0..<n { stats[keyPath: paths[i % 3]] += stats[keyPath: paths[i & 1]] & 7 + 1 }
    print(stats, [stats].map(\.hits))
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
