// Two lifts serve calls, driven by a queue of timed closures.
final class Scheduler {
    private var events: [(time: Int, order: Int, action: () -> Void)] = []
    private var counter = 0
    private(set) var now = 0

    func after(_ delay: Int, do action: @escaping () -> Void) {
        counter += 1
        let event = (time: now + delay, order: counter, action: action)
        let index = events.firstIndex { ($0.time, $0.order) > (event.time, event.order) } ?? events.count
        events.insert(event, at: index)
    }

    func run() {
        while !events.isEmpty {
            let event = events.removeFirst()
            now = event.time
            event.action()
        }
    }
}

enum State {
    case idle
    case moving(to: Int, then: () -> Void)
}

final class Lift {
    let name: String
    let clock: Scheduler
    var floor = 0
    var state = State.idle
    var travelled = 0

    init(_ name: String, clock: Scheduler) {
        self.name = name
        self.clock = clock
    }

    var isIdle: Bool { if case .idle = state { return true } else { return false } }

    func go(to target: Int, then arrived: @escaping () -> Void) {
        state = .moving(to: target, then: arrived)
        tick()
    }

    private func tick() {
        guard case let .moving(target, arrived) = state else { return }
        if floor == target {
            state = .idle
            return arrived()
        }
        clock.after(2) { [self] in
            floor += (target - floor).signum()
            travelled += 1
            tick()
        }
    }
}

let clock = Scheduler()
let lifts = ["A", "B"].map { Lift($0, clock: clock) }

func call(from: Int, to: Int, since: Int? = nil) {
    let since = since ?? clock.now
    guard let lift = lifts.filter({ $0.isIdle }).min(by: { abs($0.floor - from) < abs($1.floor - from) }) else {
        clock.after(1) { call(from: from, to: to, since: since) }
        return
    }
    lift.go(to: from) {
        print("[\(clock.now)] \(lift.name) picks up at \(from) after \(clock.now - since)")
        lift.go(to: to) { print("[\(clock.now)] \(lift.name) drops off at \(to)") }
    }
}

for (time, from, to) in [(0, 3, 7), (1, 5, 0), (2, 1, 9), (20, 8, 2), (21, 0, 4)] {
    clock.after(time) { call(from: from, to: to) }
}
clock.run()
print(lifts.map { "\($0.name): \($0.travelled)" })
