// Sorting records by a closure.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

struct Person {
    let name: String
    let score: Double
}

func run(_ n: Int) {
    var random = Generator()
    var people = (0..<n).map { Person(name: "p\($0 % 100)", score: Double(random.next(1_000_000))) }
    people.sort { $0.score > $1.score }
    print(people[0].name, people[n / 2].score)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
