// Declarations that are defined in terms of themselves.
typealias Loop = [Loop] // error: depends on itself
class Egg: Hen {} // error: inherits from itself
class Hen: Egg {}
protocol Up: Down {} // error: inherits from itself
protocol Down: Up {}
struct Chain { var next: Chain? } // error: contains itself
enum Tree { case leaf, node(Tree, Tree) } // error: contains itself
struct Nest<T> { var inner: Nest<[T]>? } // error: contains itself
struct Fine { var children: [Fine] }
