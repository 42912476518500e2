// A cycle of calls is not unrolled into its caller, though none of its functions calls itself.
// OPTIONS: --disable=inline-once --function=total
// CHECK-COUNT-1: apply
func steps(_ n: Int) -> Int { n < 2 ? 0 : spread(n) }

@inline(never) func spread(_ n: Int) -> Int { steps(n - 1) + steps(n - 2) + 1 }

@inline(never) func total(_ count: Int) -> Int {
    var sum = 0
    for n in 0..<count { sum += steps(n) }
    return sum
}
// CHECK: apply @steps
precondition(total(5) == 7)
