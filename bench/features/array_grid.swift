// Counting neighbours in a grid of characters.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    var grid = (0..<120).map { _ in Array((0..<120).map { _ in random.next(3) == 0 ? "#" : "." }.joined()) }
    let offsets = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    for _ in 0..<n {
        let old = grid
        for y in 1..<119 {
            for x in 1..<119 { grid[y][x] = offsets.filter { old[y + $0.0][x + $0.1] == "#" }.count % 2 == 1 ? "#" : "." }
        }
    }
    print(grid.joined().filter { $0 == "#" }.count)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200
run(n)
