// Each mistake is reported once, on its own line, with its cause.
enum Shape { case dot, circle(Double) }
func move(_ steps: Int, to place: Int) {}
func risky() throws -> Int { 1 }
let numbers = [1, 2], text = "hi", maybe: Int? = 1, count = 3

_ = Double(count) / count // error: '/' cannot be applied to 'Double' and 'Int'
_ = Int(text) * 2 // error: '*' cannot be applied to 'Int?' and 'Int'
_ = text[0] // error: no subscript of 'String' takes ('Int')
_ = "a" + text + count + "b" // error: '+' cannot be applied to 'String' and 'Int'
let same = { value in value } // error: cannot be inferred
_ = numbers.count() // error: 'count' is a property
_ = numbers.sorted.first // error: a function has no member 'first'
_ = numbers.contains("a") // error: no 'contains' takes ('String')
move(to: 2, 1) // error: must come before 'to:'
_ = Shape.circle(1) == .dot // error: '==' cannot be applied to 'Shape' and '.dot'
switch Shape.dot { case .dots: break; default: break } // error: 'Shape' has no member 'dots'
switch count { case "a": break; default: break } // error: this pattern is 'String', and cannot match 'Int'
switch count { case 1: fallthrough; case let other: print(other) } // error: binds names that this one does not
var list = [Int] // error: this is a type
let mixed = [1, "a"] // error: these elements differ in type
let empty = [] // error: an empty collection needs a type
let single = (x: 1) // error: one element cannot have a label
let twice = (x: 1, x: 2) // error: the same label
let dangling = maybe? // error: '?' must be followed
let sum = 1 + try risky() // error: 'try' cannot follow an operator
risky // error: never called
again: for _ in numbers { again: for _ in numbers {} } // error: has the label 'again' too

class Counter {
    var value = 0
    func reader() -> () -> Int { { value } } // error: needs 'self.'
    func capturing() -> () -> Int { { [self] in value } }
    func total() -> [Int] { numbers.map { $0 + value } }
}

struct Pair {
    var first = 0
    mutating func later() -> () -> Void { { first += 1 } } // error: cannot capture the mutating parameter 'self'
}
let small: UInt8 = 256 // error: does not fit

enum Fault: Error { case empty }
func narrow() throws(Fault) { _ = try risky() } // error: but only 'Fault' may be thrown here
