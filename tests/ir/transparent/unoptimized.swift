// Even at -O0, arithmetic and subscripts are instructions. The user's own functions stay calls.
// OPTIONS: -O0 --function=step
// CHECK: check_index
// CHECK: multiply
// CHECK: apply @half
func half(_ value: Int) -> Int { value / 2 }
func step(_ values: [Int], _ index: Int) -> Int { half(values[index] * 3) }
precondition(step([2], 0) == 3)
