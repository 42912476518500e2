final class Bus<Event> {
    struct Subscription { let cancel: () -> Void }
    private var handlers: [(id: Int, run: (Event) -> Void)] = []
    private var serial = 0
    @discardableResult func on(if test: @escaping (Event) -> Bool = { _ in true }, run: @escaping (Event) -> Void) -> Subscription {
        serial += 1
        handlers.append((serial, { if test($0) { run($0) } }))
        return Subscription { [serial] in self.handlers.removeAll { $0.id == serial } }
    }
    func send(_ events: Event...) { for event in events { for handler in handlers { handler.run(event) } } }
    func map<Other>(_ change: @escaping (Event) -> Other) -> Bus<Other> {
        let out = Bus<Other>()
        on { out.send(change($0)) }
        return out
    }
}
func demo() {
    let numbers = Bus<Int>()
    var log: [String] = [], total = 0
    let adding = numbers.on { total += $0 }
    numbers.on { $0 % 2 == 0 } run: { log.append("even \($0)") }
    numbers.map { (name: "n\($0)", square: $0 * $0) }.on(if: { $0.square > 5 }) { log.append($0.name) }
    numbers.send(1, 2, 3)
    adding.cancel()
    numbers.send(4); numbers.send()
    print(total, log)
}
demo()
