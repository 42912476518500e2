// Finding out what an Any holds.

protocol Sized { var size: Int { get } }
struct Label: Sized { let size: Int }

func run(_ n: Int) {
    let values: [Any] = (0..<1000).map { [$0, "text", 1.5, Label(size: $0)][$0 % 4] }
    var total = 0
    for _ in 0..<n {
        for value in values {
            if let number = value as? Int { total += number } else if let sized = value as? any Sized { total += sized.size }
        }
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 5000
run(n)
