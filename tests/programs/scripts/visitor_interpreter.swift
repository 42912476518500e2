// A class-based syntax tree with generic visitors.
protocol Visitor {
    associatedtype Result
    func visit(_ node: Literal) throws -> Result
    func visit(_ node: Variable) throws -> Result
    func visit(_ node: Binary) throws -> Result
    func visit(_ node: Let) throws -> Result
}

class Node {
    func accept<V: Visitor>(_ visitor: V) throws -> V.Result { preconditionFailure() }
}
class Literal: Node {
    let value: Any
    init(_ value: Any) { self.value = value }
    override func accept<V: Visitor>(_ visitor: V) throws -> V.Result { try visitor.visit(self) }
}
class Variable: Node {
    let name: String
    init(_ name: String) { self.name = name; super.init() }
    override func accept<W>(_ visitor: W) throws -> W.Result where W: Visitor { try visitor.visit(self) }
}
class Binary: Node {
    enum Operator: String { case plus = "+", times = "*", less = "<" }
    let op: Operator, left: Node, right: Node
    init(_ left: Node, _ op: Operator, _ right: Node) { (self.left, self.op, self.right) = (left, op, right) }
    override func accept<V: Visitor>(_ visitor: V) throws -> V.Result { try visitor.visit(self) }
}
class Let: Node {
    let name: String, value: Node, body: Node
    init(_ name: String, be value: Node, in body: Node) { self.name = name; self.value = value; self.body = body }
    override func accept<V: Visitor>(_ visitor: V) throws -> V.Result { try visitor.visit(self) }
}

struct Printer: Visitor {
    func visit(_ node: Literal) -> String { String(reflecting: node.value) }
    func visit(_ node: Variable) -> String { node.name }
    func visit(_ node: Binary) throws -> String { try "(\(node.op.rawValue) \(node.left.accept(self)) \(node.right.accept(self)))" }
    func visit(_ node: Let) throws -> String { try "(let \(node.name) \(node.value.accept(self)) \(node.body.accept(self)))" }
}

enum RuntimeError: Error { case undefined(String), mismatch(Any.Type, Any.Type) }

final class Evaluator: Visitor {
    typealias Result = Any
    private var scope: [(String, Any)] = []
    func visit(_ node: Literal) -> Any { node.value }
    func visit(_ node: Variable) throws -> Any {
        guard let (_, value) = scope.last(where: { $0.0 == node.name }) else { throw RuntimeError.undefined(node.name) }
        return value
    }
    func visit(_ node: Binary) throws -> Any {
        switch (try node.left.accept(self), node.op, try node.right.accept(self)) {
        case let (a as Int, .plus, b as Int): return a + b
        case let (a as Int, .times, b as Int): return a * b
        case let (a as Int, .less, b as Int): return a < b
        case let (a as String, .plus, b): return a + String(describing: b)
        case let (a, _, b): throw RuntimeError.mismatch(type(of: a), type(of: b))
        }
    }
    func visit(_ node: Let) throws -> Any {
        scope.append((node.name, try node.value.accept(self)))
        defer { scope.removeLast() }
        return try node.body.accept(self)
    }
}

let programs = [
    Let("x", be: Binary(Literal(6), .times, Literal(7)), in: Binary(Literal("x is "), .plus, Variable("x"))),
    Binary(Literal(1), .less, Literal(2)), Binary(Literal(true), .plus, Literal(2.5)), Variable("y"),
]
for program in programs {
    print(try! program.accept(Printer()), terminator: " => ")
    do { print(try program.accept(Evaluator())) } catch { print(error) }
}
