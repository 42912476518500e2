class Vehicle: CustomStringConvertible {
    class var wheels: Int { 0 }
    static var built = 0
    var speed = 0.0 { willSet { print("vehicle will", newValue) } didSet { print("vehicle did", oldValue) } }
    let name: String
    var description: String { "\(type(of: self)) \(name) on \(Self.wheels)" }
    required init(name: String) { self.name = name; Vehicle.built += 1 }
    convenience init() { self.init(name: "[unnamed]") }
    func copy() -> Self { type(of: self).init(name: name + "'") }
    class func make(_ n: Int) -> [Vehicle] { (0..<n).map { self.init(name: "#\($0)") } }
    deinit { print("scrap", name) }
}
class Car: Vehicle {
    override class var wheels: Int { 4 }
    var gear: Int
    init(name: String, gear: Int) { self.gear = gear; super.init(name: name); speed = 1 }
    required convenience init(name: String) { self.init(name: name, gear: 1) }
    override var speed: Double { didSet { gear = Int(speed / 10) + 1 } }
    override var description: String { super.description + " in gear \(gear)" }
    deinit { print("drain", name) }
}
final class Limited: Car {
    lazy var plate: String = { print("stamping"); return name.uppercased() }()
    override var speed: Double { get { super.speed } set { super.speed = min(newValue, 40) } }
}
do {
    let car = Limited()
    car.speed += 99
    print(car, car.copy().plate, car.plate, car.plate)
}
let kinds: [Vehicle.Type] = [Vehicle.self, Car.self, Limited.self]
let all = kinds.flatMap { $0.make(1) }
print(all, Vehicle.built, kinds, all.map { $0 is Car }, kinds.map { $0 is Car.Type })
