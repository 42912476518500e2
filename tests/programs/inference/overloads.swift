// Which of a script's own overloads wins.
func show<T>(_ value: T) { print(T.self, value) }

struct Complex: ExpressibleByIntegerLiteral {
    var note: String
    init(integerLiteral value: Int) { note = "literal" }
    init(_ note: String) { self.note = note }
}
func + (a: Complex, b: Complex) -> Complex { Complex("(\(a.note) + \(b.note))") }
func * (a: Complex, b: Complex) -> Complex { Complex("(\(a.note) * \(b.note))") }
func + (a: Double, b: Complex) -> Complex { Complex("(real + \(b.note))") }
func * (a: Double, b: Complex) -> Complex { Complex("(real * \(b.note))") }
func * (a: Int, b: Double) -> Double { Double(a) * b }
let i = Complex("i"), real = 1.5, whole = 2
show(1 + 2 * i)
show(real * i + 1)
show(real + 1)
show(whole * 2)
show(whole * 2.5)

func run(_ body: () -> Void) -> String { "void" }
func run(_ body: () -> Int) -> String { "int" }
func fetch<T>(_ body: () -> T) -> String { "plain" }
func fetch<T>(_ body: () -> T?) -> String { "optional" }
print(run { 1 }, run { print(terminator: "") }, fetch { 1 }, fetch { Int("1") })

// Among the library's overloads, neither mixed elements nor a description is the first choice.
print([1, 2, 3].contains([2, 3]), Character(.init(UInt8(65))))

// The script's own values hide the library's types.
let Set = [1]
func String(bits: Int) -> Swift.String { "bits" }
print(Set[0], String(bits: 1), String(2))

enum Answer: ExpressibleByNilLiteral {
    case yes, maybe
    init(nilLiteral: ()) { self = .maybe }
}
let answer: Answer = nil
print(answer == nil, nil != answer, [.yes, answer, nil])
