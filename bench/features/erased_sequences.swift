// Iterating through AnySequence and sequence(first:next:).

func run(_ n: Int) {
    var total = 0
    for start in 1...n {
        let orbit = AnySequence(sequence(first: start) { $0 == 1 ? nil : $0 % 2 == 0 ? $0 / 2 : 3 * $0 + 1 })
        for value in orbit { total &+= value }
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 600_000
run(n)
