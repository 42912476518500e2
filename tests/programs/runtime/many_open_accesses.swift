// Thousands of modifications are open at once, so that many share a bucket, and none conflicts.
final class Cell { var value = 0; var next: Cell? }
func fill(_ value: inout Int, _ rest: Cell?) {
    guard let cell = rest else { return }
    fill(&cell.value, cell.next)
    value = cell.value + 1
}
var head: Cell?
for _ in 0..<20_000 {
    let cell = Cell()
    cell.next = head
    head = cell
}
var length = 0
fill(&length, head)
print(length)
