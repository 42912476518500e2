// Closures are followed through the runtime's joining, filling and shortening of arrays.
// OPTIONS: --function=total
// CHECK-COUNT-1: closure_is
// CHECK-NOT: apply %
@inline(never) func total(_ steps: [(Int) -> Int]) -> Int { steps.reduce(1) { $1($0) } }

let count = CommandLine.arguments.count
var steps = [(Int) -> Int](repeating: { $0 + count }, count: 3)
steps += (0..<count).map { _ in { $0 * 2 } }
steps.removeFirst(1)
precondition(total(steps) == 6)
