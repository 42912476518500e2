// The sieve of Eratosthenes, with stride.

func run(_ n: Int) {
    var isPrime = [Bool](repeating: true, count: n + 1), count = 0
    for i in 2...n where isPrime[i] {
        count += 1
        for multiple in stride(from: i * i, through: n, by: i) { isPrime[multiple] = false }
    }
    print(count)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 20_000_000
run(n)
