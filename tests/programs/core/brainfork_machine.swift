enum Op { case add(Int), move(Int), print, loop([Op]) }
func parse(_ source: inout [Character]) -> [Op] {
    var ops: [Op] = []
    scan: while let c = source.popLast() {
        switch (c, ops.last) {
        case ("+", .add(let n)?): ops[ops.count - 1] = .add(n + 1)
        case ("+", _): ops.append(.add(1))
        case ("-", _): ops.append(.add(-1))
        case ("<", _), (">", _): ops.append(.move(c == "<" ? -1 : +1))
        case (".", _): ops.append(.print)
        case ("[", _): ops.append(.loop(parse(&source)))
        case ("]", _): break scan
        default: continue
        }
    }
    return ops
}
struct Machine { var tape = [Int](repeating: 0, count: 16), head = 0, output = [Int]()
    var cell: Int { get { tape[head] } set { tape[head] = newValue & 255 } } }
typealias Code = (inout Machine) -> Void
func compile(_ ops: [Op]) -> Code {
    let steps = ops.map { op -> Code in
        switch op {
        case .add(let n): return { $0.cell += n }
        case .move(let n): return { m in m.head += n }
        case .print: return { (m: inout Machine) in m.output.append(m.cell) }
        case .loop(let body): let run = compile(body); return { while $0.cell != 0 { run(&$0) } }
        }
    }
    return { machine in steps.forEach { $0(&machine) } }
}
var source = Array("++++[>+++[>++<-]<-] go >>.-.<-.".reversed())
let program = parse(&source)
var machine = Machine()
compile(program)(&machine)
print(machine.output, program.prefix(2).map { "\($0)" })
