// Runs an assembly listing, and evaluates a circuit of wires.
import Foundation

enum Operand {
    case register(Character), constant(Int)
    init(_ text: Substring) { self = Int(text).map { .constant($0) } ?? .register(text.first!) }
}

enum Instruction {
    case cpy(Operand, Character), inc(Character), dec(Character), jnz(Operand, Int)

    init(line: String) {
        let parts = line.split(separator: " ")
        switch (parts[0], parts.count) {
        case ("cpy", 3): self = .cpy(Operand(parts[1]), Character(String(parts[2])))
        case ("inc", _): self = .inc(parts[1].first!)
        case ("dec", _): self = .dec(parts[1][parts[1].startIndex])
        case ("jnz", _): self = .jnz(Operand(parts[1]), Int(parts[2])!)
        default: fatalError("bad line: \(line)")
        }
    }
}

var all = [String]()
while let l = readLine() { all.append(l) }
let blocks = all.split(separator: "")
let program = blocks[0].map(Instruction.init(line:))

var registers: [Character: Int] = ["a": 0, "b": 0, "c": 0, "d": 0]
func value(_ o: Operand) -> Int {
    switch o {
    case .register(let r): return registers[r]!
    case .constant(let c): return c
    }
}
var pc = 0
while program.indices ~= pc {
    switch program[pc] {
    case let .cpy(x, r): registers[r] = value(x)
    case let .inc(r): registers[r]! += 1
    case let .dec(r): registers[r]? -= 1
    case let .jnz(x, offset) where value(x) != 0: pc += offset - 1
    case .jnz: break
    }
    pc += 1
}
print(registers.sorted { $0.0 < $1.0 })

var gates: [String: [String]] = [:]
for line in blocks[1] {
    guard let arrow = line.range(of: " -> ") else { continue }
    gates[String(line[arrow.upperBound...])] = line[..<arrow.lowerBound].components(separatedBy: " ")
}
var signals = [String: UInt16]()
func signal(_ wire: String) -> UInt16 {
    if let n = UInt16(wire) ?? signals[wire] { return n }
    let g = gates[wire]!
    let ops: [String: (UInt16, UInt16) -> UInt16] = ["AND": (&), "OR": (|), "LSHIFT": (<<), "RSHIFT": (>>)]
    let result = g.count == 1 ? signal(g[0]) : g[0] == "NOT" ? ~signal(g[1]) : ops[g[1]]!(signal(g[0]), signal(g[2]))
    signals[wire] = result
    return result
}
print(gates.keys.sorted().map { "\($0)=\(signal($0))" }.joined(separator: ", "))
