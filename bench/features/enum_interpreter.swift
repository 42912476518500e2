// A stack machine that switches over an enum with payloads.

enum Instruction { case push(Int), load(Int), store(Int), add, jumpIfPositive(Int) }

func run(_ n: Int) {
    let program: [Instruction] = [.load(0), .push(3), .add, .store(0), .load(1), .push(-1), .add, .store(1), .load(1), .jumpIfPositive(0)]
    var memory = [0, n], stack: [Int] = [], counter = 0
    while counter < program.count {
        counter += 1
        switch program[counter - 1] {
        case .push(let value): stack.append(value)
        case .load(let slot): stack.append(memory[slot])
        case .store(let slot): memory[slot] = stack.removeLast()
        case .add: stack.append(stack.removeLast() + stack.removeLast())
        case .jumpIfPositive(let target): if stack.removeLast() > 0 { counter = target }
        }
    }
    print(memory)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 5_000_000
run(n)
