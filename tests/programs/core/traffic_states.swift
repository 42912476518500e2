enum Light {
    case red(seconds: Int = 3), green(seconds: Int), amber, broken
    static var initial: Self { .red() }
    init(code: Int) { switch code { case ..<0: self = .broken; case 0: self = .amber; case 1...9: self = .green(seconds: code); default: self = .initial } }
    mutating func tick() {
        self = switch self {
        case .red(1): .green(seconds: 2)
        case .red(let s): .red(seconds: s - 1)
        case .green(seconds: 1): .amber
        case .green(var s): { s -= 1; return .green(seconds: s) }()
        case .amber: .initial
        case .broken: self
        }
    }
    var mayGo: Bool { if case .green = self { true } else { false } }
    subscript(after ticks: Int) -> Light { var copy = self; for _ in 0..<ticks { copy.tick() }; return copy }
}
var lights = [-1, 0, 2, 10].map(Light.init(code:))
for step in 1...4 {
    for i in lights.indices { lights[i].tick() }
    print(step, lights, lights.filter(\.mayGo).count)
}
print(Light.initial[after: 100])
for case .red(let s) in lights { print("red", s) }
