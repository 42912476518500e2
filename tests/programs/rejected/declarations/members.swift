// Members that cannot stand where they do.
struct Box<T> { static var count = 0 } // error: static stored property
extension Box { var extra: Int } // error: an extension cannot add
enum Mode { case on; var level = 1 } // error: an enum cannot have
enum Code: Int { case a = 1, b = 0, c } // error: same raw value
class Node {
    weak var parent: Node // error: optional
    weak var number: Int? // error: does not hold an object
    mutating func touch() {} // error: cannot be 'mutating'
    func + (a: Node, b: Node) -> Node { a } // error: must be static
    init() { fatalError() }
}
func +++ (a: Int, b: Int) -> Int { a } // error: no matching operator declaration
