func trace<T>(_ label: String, _ value: T) -> T { print("eval", label); return value }
struct Volume {
    static let ceiling = trace("ceiling", 10)
    static var loudest = 0 { didSet { print("record", oldValue, "->", loudest) } }
    var level = 0 { didSet { if level > Self.ceiling { level = Self.ceiling }; if level > Volume.loudest { Volume.loudest = level } } }
    var history: [Int] = [] { willSet(next) { print("history", history, next) } }
    lazy var label = trace("label", "v\(level)")
}
class Mixer {
    var left = Volume() { didSet { print("left changed", left.level) } }
    var name: String! { didSet { print("named", oldValue ?? "nil", name ?? "nil") } }
    private(set) lazy var twin: Mixer = trace("twin", Mixer(name: name + "2"))
    init(name: String) { self.name = name; defer { self.name = name.uppercased() } }
}
func bump(_ n: inout Int) { print("bumping"); n += 7; print("bumped") }
var master = 1 { willSet { print("master", master, newValue) } }
var doubled: Int { get { master * 2 } set { master = newValue / 2 } }
let mixer = Mixer(name: "m")
bump(&mixer.left.level); bump(&mixer.left.level)
mixer.left.history.append(1)
print(mixer.left.label, mixer.twin.name!, mixer.twin.name.count)
bump(&doubled)
func local() { var n = 0 { didSet { print("local", oldValue, n) } }; lazy var late = trace("late", n * 2); n = 4; let add = { n += 1 }; add(); print(late, late) }
local()
print(Volume(level: 99), mixer.left)
