#!/usr/bin/env apus
// uses: shebang line
// The features of the language that a survey of public scripts found. `uses:` names rows of rows.tsv.
import Foundation  // uses: import Foundation

typealias Cell = (row: Int, column: Int)  // uses: typealias; labeled tuple

enum Suit: String, CaseIterable {  // uses: enum; enum raw values; conformance: CaseIterable
    case hearts = "♥", spades = "♠"  // uses: non-ASCII string literal
}

indirect enum Tree<Value> {  // uses: indirect enum; generic type
    case leaf, node(Tree, Value, Tree)  // uses: enum with payload
}

struct Point: Hashable, Comparable {  // uses: struct; conformance: Hashable; synthesized Equatable/Hashable; conformance: Comparable
    static let origin = Point()  // uses: static member
    private(set) var x = 0 { didSet { print("x was", oldValue) } }  // uses: access modifiers; property observers
    var isOrigin: Bool { self == Self.origin }  // uses: computed property; implicit return in function/getter; Self type
    subscript(scale: Int) -> Int { x * scale }  // uses: subscript declaration
    @discardableResult mutating func move(by step: Int = 1) -> Int { x += step; return x }  // uses: @discardableResult; mutating method; default argument
    static func < (a: Point, b: Point) -> Bool { a.x < b.x }  // uses: operator: user-defined implementation
}

protocol Named: AnyObject {  // uses: protocol declaration; conformance: AnyObject
    associatedtype Name  // uses: associatedtype
    var name: Name { get }
}

extension Named { var greeting: String { "I am \(name)" } }  // uses: protocol extension; string interpolation

class Animal: Named, Identifiable {  // uses: class; class not marked final; conformance: Identifiable
    enum Mood: Error, Equatable { case asleep }  // uses: nested type; conformance: Error; conformance: Equatable
    let name: String
    weak var friend: Animal?  // uses: weak/unowned; type: Optional
    lazy var initial: Character = name.first!  // uses: lazy var; type: Character; force unwrap !
    init(name: String) { self.name = name }  // uses: custom init
    convenience init?(code: Int) {  // uses: convenience init; failable init
        guard code > 0 else { return nil }  // uses: guard
        self.init(name: "No. \(code)")  // uses: init delegation (self.init/super.init)
    }
    func speak() throws -> String { throw Mood.asleep }  // uses: errors: throws/rethrows function; errors: throw
    deinit { print(name, "is gone") }  // uses: deinit
}

final class Dog: Animal {  // uses: class inheritance
    override func speak() -> String { "Woof" }  // uses: override
}

struct Countdown: Sequence, IteratorProtocol {  // uses: conformance: Sequence; conformance: IteratorProtocol
    var left: Int
    mutating func next() -> Int? {
        defer { left -= 1 }  // uses: defer
        return left > 0 ? left : nil  // uses: ternary ?:; infer: T promoted to T?
    }
}

struct Row: Collection, ExpressibleByArrayLiteral {  // uses: conformance: Collection; conformance: ExpressibleByArrayLiteral
    let cells: [Int]  // uses: type: Array
    init(arrayLiteral cells: Int...) { self.cells = cells }  // uses: variadic parameter
    var startIndex: Int { 0 }
    var endIndex: Int { cells.count }
    subscript(i: Int) -> Int { cells[i] }
    func index(after i: Int) -> Int { i + 1 }
}

extension Row: CustomStringConvertible { var description: String { "a row" } }  // uses: extension; conformance: CustomStringConvertible
extension Row: CustomDebugStringConvertible { var debugDescription: String { "Row" } }  // uses: conformance: CustomDebugStringConvertible
extension Comparable { func atLeast(_ low: Self) -> Self { max(self, low) } }  // uses: extension of a stdlib type or protocol; extension of a stdlib protocol

extension Sequence where Element: Numeric {  // uses: extension of Sequence/Collection protocols; constrained extension (where)
    var sum: Element { reduce(0, +) }  // uses: infer: operator passed as function value; infer: literal typed as generic parameter
}

infix operator **: MultiplicationPrecedence  // uses: operator: new operator declaration
@inline(__always) func ** <T: Numeric>(a: T, n: Int) -> T { n == 0 ? 1 : a * (a ** (n - 1)) }  // uses: @inline/@inlinable; generic function; generic over numeric protocols
func middle<C: Collection>(_ c: C) -> C.Element? { c.dropFirst(c.count / 2).first }  // uses: generic over Sequence/Collection
func show(_ x: Int) { print("whole", x) }
func show(_ x: Double) { print("real", x) }  // uses: infer: user functions overloaded by type only; type: Double
func update(_ x: inout Int, to value: @autoclosure () -> Int) { x = value() }  // uses: inout parameter; @autoclosure

func counter(_ step: @escaping (Int) -> Int) -> () -> Int {  // uses: @escaping
    struct State { var total = 1 }  // uses: local type
    var state = State()
    func advance() { state.total = step(state.total) }  // uses: nested function
    return { advance(); return state.total }  // uses: closure; escaping closure with captures
}

var cell: Cell = (1, 2)  // uses: top-level code; tuple; infer: implicit tuple conversion (labels/elements)
var (a, b) = cell  // uses: tuple destructuring
(a, b) = (b, a)  // uses: tuple assignment (a,b)=(b,a)
update(&a, to: 2 ** 5)
let next = counter { [a] in $0 + a }  // uses: capture list; infer: closure $0 shorthand
print(next(), next(), cell, separator: "; ", terminator: ".\n")  // uses: print with separator:/terminator:; print/interpolate a tuple
var point: Point = .origin  // uses: infer: implicit member expression (.foo)
point.move()
print(point, point[3], point.atLeast(.origin).isOrigin)  // uses: print/interpolate user type with no description (reflective)
let row: Row = [1, 2, 3], seen: Set<Int> = [1]  // uses: type: Set; infer: array literal typed as Set
print(row, [row], middle(row) as Any)  // uses: coercion: as; print/interpolate an Optional; print/interpolate a collection (default description)
print(middle(row) == 2, middle(seen) ?? "none")  // uses: infer: T? == T comparison; infer: ?? or ?: branches join to Any inside print
let byte: UInt8 = 7, third: Float = 1 / 3  // uses: type: sized/unsigned ints; infer: integer literal typed as sized int; type: Float; infer: integer literal typed as Double/Float
print(byte, third, 0.1 + 0.2)  // uses: print/interpolate Double/Float (shortest round-trip)
show(1); show(1.5)

let poem = """
    two short
    lines
    """  // uses: multi-line string literal
let gap: String.Index = poem.firstIndex(of: " ")!  // uses: type: String.Index; infer: string literal typed as Character
let tail: Substring = poem[gap...], scalar: Unicode.Scalar = "x"  // uses: type: Substring; type: one-sided ranges; type: Unicode.Scalar
let part: ArraySlice<Int> = Array(Countdown(left: 4))[1...]  // uses: type: ArraySlice; infer: generic arguments of initializer (Array(x), Set(x))
var names: [Int: String] = [:]  // uses: type: Dictionary; infer: empty [] / [:] typed from context
names = [1: "one"]  // uses: dictionary literal
print(names.map { key, value in value.count + key })  // uses: infer: closure splats a tuple parameter; infer: closure parameter types from context
print(part.map(String.init), Suit.allCases.map(\.rawValue))  // uses: infer: Type.init passed as function value; infer: key path literal as function
print(tail[keyPath: \.count], scalar, AnySequence(part.lazy.map { -$0 }).sum)  // uses: key path; type: AnyIterator/AnySequence; type: lazy sequences
print(part.map {  // uses: infer: multi-statement closure, no written result type; infer: multi-statement closure result binds a generic (map etc.)
    let half = Double($0) / 2
    return half
})

rows: for i in row where i > 1 {  // uses: labeled statement; for-in; for-in where
    while b < 9 {  // uses: while
        repeat { b += i } while b % 3 != 0  // uses: repeat-while
        switch (i, b) {  // uses: switch
        case (2, _): continue rows  // uses: tuple pattern in switch; expression pattern (~=)
        case (_, 0..<7) where i > 2: print("small", b)  // uses: range pattern; case where
        default: print("large", b)
        }
    }
}

if case .node(_, let value, _) = Tree.node(.leaf, 5, .leaf) { print(value) }  // uses: if/guard/for case
do {  // uses: errors: do-catch
    let dog: Animal! = Dog(name: "Rex"), other = Animal(code: 7)  // uses: implicitly unwrapped optional
    dog.friend = other
    let things: [Any] = [dog!, 1]  // uses: existential (any P / Any)
    print(things[0] is Dog, things[1] as! Int, type(of: things[0]))  // uses: cast: is; cast: as!; type(of:) / metatype value
    if let first = things[0] as? Dog { print(first.greeting, first.friend?.initial as Any) }  // uses: if/guard/while let; cast: as?; optional chaining
    if let other { print(try! dog.speak(), (try? other.speak()) ?? "") }  // uses: if let shorthand; errors: try!; errors: try?
    print((dog.name as NSString).length)  // uses: NS bridging
    _ = try other!.speak()  // uses: errors: try
} catch let mood as Animal.Mood {  // uses: cast: is/as pattern
    print(mood)
}

#if os(Linux)  // uses: #if
print("Linux")
#endif
