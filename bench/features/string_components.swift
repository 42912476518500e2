// Foundation's splitting, trimming and replacing.
import Foundation

struct Generator {
    var state = 1

    mutating func next(_ bound: Int) -> Int {
        state = (state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407) & Int.max
        return (state >> 31) % bound
    }
}

func run(_ n: Int) {
    var random = Generator()
    let text = (0..<n).map { _ in "  key\(random.next(999)) -> value\(random.next(99_999)) " }.joined(separator: "\n")
    var total = 0
    for line in text.components(separatedBy: .newlines) {
        let parts = line.trimmingCharacters(in: .whitespaces).components(separatedBy: " -> ")
        total += parts[1].replacingOccurrences(of: "value", with: "").count
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 50_000
run(n)
