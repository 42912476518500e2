// Pushing onto and popping from an array.

func run(_ n: Int) {
    var stack: [Int] = [], total = 0
    for i in 0..<n {
        if i % 7 < 4 && stack.count < 5000 { stack.append(i) } else if let top = stack.popLast() { total &+= top }
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 40_000_000
run(n)
