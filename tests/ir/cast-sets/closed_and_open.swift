// A cast among known classes needs no runtime. One that may have to look into an optional keeps it.
// CHECK: func @isDog
// CHECK-NOT: checked_cast
// CHECK: dynamic_type
// CHECK-NOT: checked_cast
// CHECK: func @isNumber
// CHECK: existential_is
// CHECK: checked_cast
class Animal {}
class Dog: Animal {}
class Puppy: Dog {}
@inline(never) func isDog(_ animal: Animal) -> Bool { animal is Dog }
@inline(never) func isNumber(_ value: Any) -> Bool { value is Int }

let hidden: Int? = 1
precondition(isDog(Puppy()) && !isDog(Animal()) && isNumber(1) && isNumber(hidden as Any))
