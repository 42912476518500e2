// Conversions that hide inside generic calls, closures and patterns.
func show<T>(_ value: T) { print(T.self, value) }
class Shape {}
class Circle: Shape {}
let numbers = [1, 2, 3]

// An array converts to the sequence that a generic parameter asks for.
var shapes: [Shape] = []
let circles = [Circle()]
shapes.append(contentsOf: circles)
shapes += circles
var holes: [Int?] = []
holes += numbers
var anything: [Any] = []
anything.append(contentsOf: numbers)
print(shapes.count, holes, anything, holes == numbers)
show(Dictionary(uniqueKeysWithValues: Array(numbers.enumerated()))[1])

// Labels may change inside a function type, and patterns may take them in any order.
let entries: [(index: Int, value: Int)] = numbers.enumerated().map { $0 }
let across: ((x: Int, y: Int)) -> Int = { $0.x }
let (second: two, first: one) = (first: 1, second: 2)
print(entries, entries.map(across), one, two)
for (value: count, key: word) in ["a": 1] { print(word, count) }

// A lone trailing closure goes to the last parameter that it suits.
func digits(_ tens: () -> Int = { 1 }, ones: () -> Int = { 2 }) -> Int { tens() * 10 + ones() }
func scaled(by scale: (Int) -> Int = { $0 }, then finish: () -> Int = { 0 }) -> Int { scale(3) + finish() }
print(digits { 3 }, digits { 3 } ones: { 4 }, scaled { $0 * 2 }, scaled { 5 })

// A function that may not escape rules out the lazy `map`.
func applied(_ transform: (Int) -> Int) { show(numbers.lazy.map(transform)) }
applied { $0 + 1 }

// A wrong overload in one place is found out without trying every overload in the others.
let byte: UInt8 = 7
show([byte].max { _, _ in 0...numbers[0] ~= 0 } ?? (numbers.isEmpty ? (byte ?? byte) : (byte * byte)))
show([nil].count)

extension String.StringInterpolation {
    mutating func appendInterpolation(hex value: Int) { appendInterpolation(String(value, radix: 16)) }
    mutating func appendInterpolation(_ text: String, times: Int) { appendLiteral(String(repeating: text, count: times)) }
    mutating func appendInterpolation(_ shape: Shape) { appendLiteral("a shape") }
}
print("\(hex: 255) \("ab", times: 2) \(circles[0] as Shape) \(1.5) \(Int("x"), default: "none")", numbers.map { "\(hex: $0 * 5)" })

// Elements that have nothing in common are Any.
show([1, "a"].compactMap { $0 as? Int })
show([1, nil, "a"])
show([numbers, "text"])
for item in [1, "a"] { show(item) }

// A literal waits for the other operand, and a closure's parameter for nothing that depends on it.
print(numbers[...] == [1, 2, 3], [[[[[[[[[[[[1]]]]]]]]]]]].count)
holes[...] = [4]
func reach<Node, Next: Sequence>(from starts: Node..., next: (Node) -> Next) -> [Node] where Next.Element == Node {
    starts.flatMap(next)
}
show(reach(from: "ab") { $0.indices.lazy.map { _ in "c" } })

// With no context, a closure's first statement gives its parameter a type.
let greet = { name in
    print("Hello, " + name)
    return name.count
}
print(greet("you"), type(of: numbers).Element.max)
