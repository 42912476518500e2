// Throwing and catching errors with payloads.

enum Fault: Error { case tooRound(Int), unlucky }

@inline(never) func checked(_ value: Int) throws -> Int {
    if value % 4 == 0 { throw Fault.tooRound(value) }
    if value % 13 == 0 { throw Fault.unlucky }
    return value
}

func run(_ n: Int) {
    var total = 0
    for i in 0..<n {
        do { total += try checked(i) } catch Fault.tooRound(let value) { total -= value } catch { total -= 1 }
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 3_000_000
run(n)
