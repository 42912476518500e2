// The game of life on a set of points.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

struct Point: Hashable {
    var x: Int
    var y: Int
}

func run(_ n: Int) {
    var random = Generator()
    var alive = Set((0..<3000).map { _ in Point(x: random.next(90), y: random.next(90)) })
    for _ in 0..<n {
        var next = Set<Point>()
        for x in 0..<90 {
            for y in 0..<90 {
                var around = 0
                for dx in -1...1 { for dy in -1...1 where alive.contains(Point(x: x + dx, y: y + dy)) { around += 1 } }
                if around == 3 || around == 4 && alive.contains(Point(x: x, y: y)) { next.insert(Point(x: x, y: y)) }
            }
        }
        alive = next
    }
    print(alive.count)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 300
run(n)
