protocol Visitor { associatedtype Output; func number(_ n: Number) -> Output; func sum(_ s: Sum) throws -> Output }
protocol Node { func accept<V: Visitor>(_ visitor: V) throws -> V.Output; mutating func scale(by k: Int) }
struct Number: Node, Equatable { var value: Int
    func accept<V: Visitor>(_ visitor: V) -> V.Output { visitor.number(self) }
    mutating func scale(by k: Int) { value *= k } }
struct Sum: Node { var terms: [any Node]
    func accept<V>(_ visitor: V) throws -> V.Output where V: Visitor { try visitor.sum(self) }
    mutating func scale(by k: Int) { for i in terms.indices { terms[i].scale(by: k) } } }
struct EmptySum: Error {}
struct Evaluate: Visitor { func number(_ n: Number) -> Int { n.value }
    func sum(_ s: Sum) throws -> Int { if s.terms.isEmpty { throw EmptySum() }; return try s.terms.reduce(0) { try $0 + $1.accept(self) } } }
class Show: Visitor { func number(_ n: Number) -> String { "\(n.value)" }
    func sum(_ s: Sum) -> String { "(" + s.terms.map { try! $0.accept(self) }.joined(separator: "+") + ")" } }
class Hex: Show { override func number(_ n: Number) -> String { "0x" + String(n.value, radix: 16) } }
struct Mirrored: Visitor { func number(_ n: Number) -> any Node { n }
    func sum(_ s: Sum) throws -> any Node { Sum(terms: try s.terms.reversed().map { try $0.accept(self) }) } }
extension Equatable { func equals(_ other: Any) -> Bool { self == other as? Self } }
var tree: Node = Sum(terms: [Number(value: 1), Sum(terms: [Number(value: 5), Number(value: 8)])])
let original = tree
tree.scale(by: 2)
for visitor in [Evaluate(), Show(), Hex()] as [any Visitor] { print(try tree.accept(visitor)) }
print(try original.accept(Mirrored()), Result { try Sum(terms: []).accept(Evaluate()) })
print((original as! Sum).terms.map { ($0 as? any Equatable)?.equals(Number(value: 1)) })
