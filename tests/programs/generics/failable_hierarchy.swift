class Part { let name: String; init(_ name: String) { self.name = name; print("+", name) }; deinit { print("-", name) } }
enum Invalid: Error { case early, late }
class Product {
    let label: Part
    init?(name: String) { if name.isEmpty { return nil }; label = Part(name) }
    init(stage: Int) throws { label = Part("label"); if stage == 1 { throw Invalid.late } }
    convenience init!(code: Int) { guard code > 0 else { return nil }; self.init(name: "code\(code)") }
    deinit { print("product ends") }
}
class Item: Product {
    let box: Part
    override init(name: String) { box = Part("box"); super.init(name: name.isEmpty ? "untitled" : name)! }
    override init(stage: Int) throws {
        box = Part("box")
        if stage == 0 { throw Invalid.early }
        try super.init(stage: stage)
        if stage == 2 { throw Invalid.late }
    }
    deinit { print("item ends") }
}
class Generic<T: Numeric>: Item { var amount: T = 5 }
class Concrete: Generic<Double> { convenience init(amount: Double) { self.init(code: 1); self.amount += amount } }
print(Product(name: "") == nil, Product(code: 0) == nil)
for stage in 0...3 { print("stage", stage); do { _ = try Generic<Int>(stage: stage) } catch { print(error) } }
print(Item(name: "").label.name)
print(Concrete(amount: 1.5).amount)
