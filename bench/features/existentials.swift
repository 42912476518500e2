// Calling through an array of protocol values.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

protocol Shape { var area: Double { get } }

struct Square: Shape {
    let side: Double
    var area: Double { side * side }
}

struct Box: Shape {
    let width: Double, height: Double
    var area: Double { width * height }
}

func run(_ n: Int) {
    var random = Generator()
    let shapes: [any Shape] = (0..<1000).map { $0 % 3 == 0 ? Square(side: Double($0)) as any Shape : Box(width: 2, height: Double(random.next(9))) }
    var total = 0.0
    for _ in 0..<n { for shape in shapes { total += shape.area } }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 30_000
run(n)
