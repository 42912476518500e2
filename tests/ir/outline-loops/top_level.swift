// Of the loops at the top level, the short one and the one that prints stay there.
// OPTIONS: --stage=lowered
// CHECK-COUNT-2: apply @main.loop
// CHECK: func @main.loop
// CHECK: remainder
let limit = CommandLine.arguments.count * 1000
var total = 0
for i in 1...10 { total += i * limit }
for i in 0..<limit { print(i, total) }
for i in 1...limit { total += limit % i }
var step = 1
while step > 0 && total % 7 != 0 {
    total += step
    step += 1
}
for name in ["first", "second"] { print(name, total, limit, total + limit, total * limit, "\(total) \(limit)") }
print("first", total, limit, total + limit, total * limit, "\(total) \(limit)")
print("second", total, limit, total - limit, total / limit, "\(total) \(limit)")
