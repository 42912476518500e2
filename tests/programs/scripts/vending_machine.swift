// A state machine with a protocol for its display.
protocol Display {
    var prefix: String { get }
    mutating func show(_ message: String)
}

extension Display {
    var prefix: String { "> " }
    mutating func alert(_ message: @autoclosure () -> String, if condition: Bool) {
        if condition { show("!! " + message()) }
    }
}

struct Console: Display {
    var lines = 0
    mutating func show(_ message: String) {
        lines += 1
        print(prefix + message)
    }
}

enum Coin { case nickel, dime, quarter
    var cents: Int {
        switch self {
        case .nickel: return 5
        case .dime: return 10
        case .quarter: return 25
        }
    }
}

enum Event { case insert(Coin), select(slot: Int), refund }

struct Machine<D: Display> {
    enum Mode { case waiting, credit(Int) }
    var display: D
    var slots: [(name: String, price: Int, stock: Int)]
    var mode: Mode = .waiting

    static func change(for amount: Int) -> [Coin] {
        guard let coin = [Coin.quarter, .dime, .nickel].first(where: { $0.cents <= amount }) else { return [] }
        return [coin] + change(for: amount - coin.cents)
    }

    mutating func handle(_ event: Event) {
        switch (mode, event) {
        case (.waiting, .insert(let coin)):
            mode = .credit(coin.cents)
        case (.credit(let c), .insert(let coin)):
            mode = .credit(c + coin.cents)
        case (_, .select(let s)) where !(0..<slots.count ~= s):
            display.show("no slot \(s)")
        case (.credit(let c), .select(let s)) where c >= slots[s].price && slots[s].stock > 0:
            slots[s].stock -= 1
            display.show("enjoy your \(slots[s].name)")
            let slot = slots[s]
            display.alert("\(slot.name) sold out", if: slot.stock == 0)
            mode = .credit(c - slot.price)
            fallthrough
        case (.credit, .refund):
            if case .credit(let rest) = mode { display.show("change: \(Self.change(for: rest))") }
            mode = .waiting
        case (_, .select(let s)):
            display.show(slots[s].stock == 0 ? "empty" : "price is \(slots[s].price)")
        case (.waiting, .refund):
            break
        }
    }
}

var machine = Machine(display: Console(), slots: [("tea", 35, 1), ("gum", 15, 4)])
let script: [Event] = [.select(slot: 0), .insert(.quarter), .insert(.quarter), .select(slot: 7), .select(slot: 0),
                       .refund, .insert(.dime), .select(slot: 0), .insert(.quarter), .insert(.nickel), .refund]
for event in script { machine.handle(event) }
print(machine.display, machine.slots, machine.mode)
