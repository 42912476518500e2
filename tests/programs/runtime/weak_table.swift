// Many objects are weakly held at once, and end in an order other than that of their making.
protocol Named: AnyObject { var number: Int { get } }
final class Item: Named { let number: Int; init(_ number: Int) { self.number = number } }
struct Watch { weak var item: Item?; weak var named: Named? }
var items: [Item?] = (0..<1000).map { Item($0) }
let watches = items.map { Watch(item: $0, named: $0) }
for step in [7, 3, 2, 1] {
    for i in stride(from: 0, to: items.count, by: step) { items[i] = nil }
    print(watches.compactMap { $0.item?.number }.reduce(0, +), watches.filter { $0.named != nil }.count)
}
