// A discrete-event simulation of a queue of customers, whose events are closures in a heap.

final class Scheduler {
    private var heap: [(time: Int, action: () -> Void)] = []
    private(set) var now = 0

    func after(_ delay: Int, _ action: @escaping () -> Void) {
        heap.append((now + delay, action))
        var child = heap.count - 1
        while child > 0 && heap[child].time < heap[(child - 1) / 2].time {
            heap.swapAt(child, (child - 1) / 2)
            child = (child - 1) / 2
        }
    }

    func run() {
        while !heap.isEmpty {
            heap.swapAt(0, heap.count - 1)
            let event = heap.removeLast()
            var parent = 0
            while 2 * parent + 1 < heap.count {
                var child = 2 * parent + 1
                if child + 1 < heap.count && heap[child + 1].time < heap[child].time { child += 1 }
                if heap[parent].time <= heap[child].time { break }
                heap.swapAt(parent, child)
                parent = child
            }
            now = event.time
            event.action()
        }
    }
}

func simulate(customers: Int) {
    let scheduler = Scheduler()
    var seed = 12, busy = 0, served = 0, retries = 0, waited = 0
    func draw(_ bound: Int) -> Int {
        seed = seed * 48271 % 2_147_483_647
        return 1 + seed % bound
    }
    func visit(since arrival: Int, then leave: @escaping (Int) -> Void) {
        guard busy < 8 else {
            retries += 1
            return scheduler.after(draw(30)) { visit(since: arrival, then: leave) }
        }
        busy += 1
        scheduler.after(draw(70)) {
            busy -= 1
            leave(scheduler.now - arrival)
        }
    }
    func arrive(_ remaining: Int) {
        visit(since: scheduler.now) { stay in
            served += 1
            waited += stay * (remaining % 3)
        }
        if remaining > 1 { scheduler.after(draw(9)) { arrive(remaining - 1) } }
    }
    arrive(customers)
    scheduler.run()
    print("served \(served) retries \(retries) waited \(waited) until \(scheduler.now)")
}

simulate(customers: CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 800_000)
