// Quicksort written with filter and +.

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func quicksort(_ values: [Int]) -> [Int] {
    guard let pivot = values.first else { return [] }
    let rest = values.dropFirst()
    return quicksort(rest.filter { $0 < pivot }) + [pivot] + quicksort(rest.filter { $0 >= pivot })
}

func run(_ n: Int) {
    var random = Generator()
    let sorted = quicksort((0..<n).map { _ in random.next(1_000_000_000) })
    print(sorted[0], sorted[n / 2])
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 300_000
run(n)
