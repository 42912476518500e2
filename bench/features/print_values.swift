// Describing collections and structs.

struct Point {
    let x: Int
    let y: Int
}

func run(_ n: Int) {
    var total = 0
    for i in 0..<n { total += "\([Point(x: i, y: 1)]) \([i, 2, 3]) \((i, "a"))".utf8.count }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 30_000
run(n)
