// Delegates and subscriptions that do not keep their targets alive.
protocol ThermostatDelegate: AnyObject {
    func thermostat(_ thermostat: Thermostat, didReach degrees: Int)
}

final class Token {
    private let cancel: () -> Void
    init(_ cancel: @escaping () -> Void) { self.cancel = cancel }
    deinit { cancel() }
}

final class Observable<Value> {
    private var observers: [(id: Int, call: (Value, Value) -> Void)] = []
    private var nextID = 0
    var value: Value { didSet { observers.forEach { $0.call(oldValue, value) } } }
    var count: Int { observers.count }
    init(_ value: Value) { self.value = value }

    func observe(_ call: @escaping (_ old: Value, _ new: Value) -> Void) -> Token {
        defer { nextID += 1 }
        observers.append((nextID, call))
        return Token { [weak self, id = nextID] in self?.observers.removeAll { $0.id == id } }
    }
}

class Thermostat {
    weak var delegate: ThermostatDelegate?
    let reading = Observable(18)
    private var token: Token!
    init() {
        token = reading.observe { [unowned self] _, new in
            if new >= 21 { delegate?.thermostat(self, didReach: new) }
        }
    }
    deinit { print("thermostat gone") }
}

class Panel: ThermostatDelegate {
    let label: String
    var tokens = [Token]()
    lazy var banner: String = {
        print("building banner")
        return "[" + label + "]"
    }()
    init(label: String, watching thermostat: Thermostat) {
        self.label = label
        tokens.append(thermostat.reading.observe { [weak self] old, new in
            guard let self = self else { return }
            print(self.banner, old, "->", new)
        })
    }
    func thermostat(_ thermostat: Thermostat, didReach degrees: Int) { print(banner, "warm enough:", degrees) }
    deinit { print("panel \(label) gone") }
}

func demo() {
    let thermostat = Thermostat()
    var hall: Panel? = Panel(label: "hall", watching: thermostat)
    do {
        let attic = Panel(label: "attic", watching: thermostat)
        thermostat.delegate = attic
        thermostat.reading.value += 3
        print(thermostat.reading.count, thermostat.delegate === attic)
    }
    thermostat.reading.value += 1
    thermostat.delegate = hall
    thermostat.reading.value = 25
    hall = nil
    thermostat.reading.value = 30
    print(thermostat.reading.count, thermostat.delegate == nil)
}
demo()
