// A generic method and a protocol's member become tests and specialized code. The last type needs no test.
// CHECK: func @twice
// CHECK: dynamic_type
// CHECK-NOT: apply class
// CHECK: func @area
// CHECK-COUNT-1: existential_is
// CHECK-NOT: apply open
class Choice { func pick<T>(_ a: T, _ b: T) -> T { a } }
class Second: Choice { override func pick<T>(_ a: T, _ b: T) -> T { b } }
@inline(never) func twice(_ choice: Choice) -> Int { 2 * choice.pick(1, 2) }

protocol Shape { var area: Int { get } }
struct Square: Shape { let area = 4 }
struct Line: Shape { let area = 0 }
@inline(never) func area(_ shape: Shape) -> Int { shape.area }

precondition(twice(Choice()) + twice(Second()) + area(Square()) + area(Line()) == 10)
