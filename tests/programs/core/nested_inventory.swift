struct Shop {
    struct Item { var name: String; var price: (units: Int, cents: Int); var tags: [String] = []; var note: String? }
    struct Aisle { var items: [Item] = []; var sign: Item? }
    var aisles = [Aisle](repeating: Aisle(), count: 2)
    var featured: Item { get { aisles[0].items[0] } set { print("featuring", newValue.name); aisles[0].items[0] = newValue } }
    static subscript(code: Int) -> Item { Item(name: "item\(code)", price: (code, 99)) }
}
func discount(_ price: inout (units: Int, cents: Int), by percent: Int) {
    let cents = (price.units * 100 + price.cents) * (100 - percent) / 100
    price = cents.quotientAndRemainder(dividingBy: 100) as (Int, Int)
}
func update<T>(_ value: inout T, _ change: (inout T) -> Void) { change(&value) }
var shop = Shop()
shop.aisles[0].items += [Shop[1], Shop[2]]
let snapshot = shop
discount(&shop.featured.price, by: 50)
shop.featured.tags.append("sale")
shop.aisles[1].sign?.name = "ignored"
shop.aisles[1].sign = Shop[7]
shop.aisles[1].sign!.price.cents -= 9
shop.aisles[1].sign?.note = "new"
shop.aisles[1].sign?.note?.append("!")
update(&shop.aisles[0].items) { $0.swapAt(0, 1); update(&$0[0].name) { $0 = $0.uppercased() } }
(shop.aisles[0].items[0].price.0, _) = (42, "dropped")
print(shop)
print(snapshot.featured)
