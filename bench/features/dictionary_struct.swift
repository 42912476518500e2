// A random walk that counts visits to grid points.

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
    var visits: [Point: Int] = [:], here = Point(x: 0, y: 0)
    for _ in 0..<n {
        here.x += random.next(3) - 1
        here.y += random.next(3) - 1
        visits[here, default: 0] += 1
    }
    print(visits.count, visits.values.max()!)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
