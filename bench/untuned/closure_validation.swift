// Validation rules combined from smaller ones, and a report built with collection pipelines.

struct Order {
    let quantity: Int
    let price: Int
    let discounts: [Int]
}

struct Rule<Subject> {
    let faults: (Subject) -> Int

    static func require(code: Int, _ test: @escaping (Subject) -> Bool) -> Rule {
        Rule { test($0) ? 0 : 1 << code }
    }

    func and(_ other: Rule) -> Rule { Rule { self.faults($0) | other.faults($0) } }
    func when(_ test: @escaping (Subject) -> Bool) -> Rule { Rule { test($0) ? self.faults($0) : 0 } }
    func on<Whole>(_ part: @escaping (Whole) -> Subject) -> Rule<Whole> { Rule<Whole> { self.faults(part($0)) } }
    func forEach() -> Rule<[Subject]> { Rule<[Subject]> { $0.map(self.faults).reduce(0, |) } }
}

func within(_ range: ClosedRange<Int>, code: Int) -> Rule<Int> {
    .require(code: code) { range.contains($0) }
}

func run(_ rounds: Int) {
    var seed = 21
    func draw(_ bound: Int) -> Int {
        seed = seed * 48271 % 2_147_483_647
        return seed % bound
    }
    let orders = (0..<2000).map { _ in
        Order(quantity: draw(60), price: draw(1200), discounts: (0..<draw(4)).map { _ in draw(40) })
    }
    var rejected = 0, digest = 0
    for round in 0..<rounds {
        let amounts = within(1...50, code: 0).on { (order: Order) in order.quantity }
            .and(within(10...(1000 + round % 100), code: 1).on { $0.price })
        let discounts = within(0...35, code: 2).forEach().on { (order: Order) in order.discounts }
        let bulk = Rule<Order>.require(code: 3) { $0.discounts.reduce(0, +) < 60 }.when { $0.quantity > 20 }
        let rule = amounts.and(discounts).and(bulk)
        let faults = orders.map(rule.faults).filter { $0 != 0 }
        rejected += faults.count
        digest = faults.reduce(digest) { ($0 * 17 + $1) & 0xff_ffff }
    }
    print("rejected \(rejected) digest \(digest)")
}

run(CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 5000)
