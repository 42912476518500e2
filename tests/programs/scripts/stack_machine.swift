// A bytecode machine that computes factorials and greatest common divisors.
enum Op {
    case push(Int), load(Int), store(Int)
    case add, sub, mul, mod, dup, pop, swap
    case jump(to: Int), jumpIfZero(to: Int)
    case output, halt
}

struct Machine {
    enum Fault: Error { case underflow(pc: Int), divisionByZero, outOfFuel }
    var stack: [Int] = []
    var memory = [Int](repeating: 0, count: 4)
    var pc = 0
    var printed: [Int] = []

    mutating func pop() throws -> Int {
        guard let top = stack.popLast() else { throw Fault.underflow(pc: pc - 1) }
        return top
    }

    mutating func binary(_ f: (Int, Int) throws -> Int) throws {
        let b = try pop(), a = try pop()
        stack.append(try f(a, b))
    }

    mutating func run(_ code: [Op], fuel: Int = 1000) throws {
        var fuel = fuel
        loop: while pc < code.count {
            fuel -= 1
            if fuel < 0 { throw Fault.outOfFuel }
            let op = code[pc]
            pc += 1
            switch op {
            case .push(let n): stack.append(n)
            case let .load(i): stack.append(memory[i])
            case let .store(i): memory[i] = try pop()
            case .add: try binary(+)
            case .sub: try binary(-)
            case .mul: try binary(*)
            case .mod:
                try binary { a, b in
                    if b == 0 { throw Fault.divisionByZero }
                    return a % b
                }
            case .dup: let v = try pop(); stack += [v, v]
            case .pop: _ = try pop()
            case .swap: stack.swapAt(stack.count - 1, stack.count - 2)
            case .jump(to: let target): pc = target
            case .jumpIfZero(let target): if try pop() == 0 { pc = target }
            case .output: printed.append(try pop())
            case .halt: break loop
            }
        }
    }
}

let factorial: [Op] = [
    .push(10), .store(0), .push(1), .load(0), .jumpIfZero(to: 12), .load(0), .mul,
    .load(0), .push(1), .sub, .store(0), .jump(to: 3), .output, .halt,
]
let gcd: [Op] = [.push(1071), .push(462), .dup, .jumpIfZero(to: 10), .dup, .store(1), .mod, .load(1), .swap,
                 .jump(to: 2), .pop, .output]
for program in [factorial, gcd, [.add], [.push(1), .push(0), .mod], [.jump(to: 0)]] {
    var machine = Machine()
    do {
        try machine.run(program)
        print(machine.printed)
    } catch let fault as Machine.Fault {
        print("fault:", fault)
    }
}
print(factorial[4], gcd[0], Op.halt)
