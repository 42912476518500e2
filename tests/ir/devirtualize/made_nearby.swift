// The method of an object made in the same function is called directly. That of a parameter is not.
// OPTIONS: --disable=dispatch-sets,inline,inline-once
// CHECK: func @nearby
// CHECK-NOT: apply class
// CHECK: apply @Square.sides
// CHECK: func @passed
// CHECK: apply class
class Shape { func sides() -> Int { 0 } }
class Square: Shape { override func sides() -> Int { 4 } }

func nearby() -> Int {
    let shape: Shape = Square()
    return shape.sides()
}

func passed(_ shape: Shape) -> Int { shape.sides() }

precondition(nearby() == 4 && passed(Shape()) == 0)
