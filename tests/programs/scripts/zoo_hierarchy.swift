// Inheritance, initializer chains and downcasts.
class Animal: CustomStringConvertible {
    static var born = 0
    class var kingdom: String { "Animalia" }
    let name: String
    var energy: Int = 10 {
        willSet { if newValue < 0 { print("\(name) is exhausted") } }
        didSet { energy = max(0, energy) }
    }
    init(name: String) { self.name = name; Animal.born += 1 }
    convenience init() { self.init(name: "stray") }
    func sound() -> String { "..." }
    func play() { energy -= 4 }
    var description: String { "\(type(of: self))(\(name), \(energy))" }
}

class Dog: Animal {
    var tricks: [String] = []
    override func sound() -> String { "woof" }
    override func play() { super.play(); super.play() }
}

final class Puppy: Dog {
    override class var kingdom: String { "tiny " + super.kingdom }
    override var energy: Int { didSet { print("  puppy energy \(oldValue) -> \(energy)") } }
    override func sound() -> String { "yip " + super.sound() }
}

class Bird: Animal {
    let wingspan: Double
    init?(name: String, wingspan: Double) {
        guard wingspan > 0 else { return nil }
        self.wingspan = wingspan
        super.init(name: name)
    }
    override convenience init(name: String) { self.init(name: name, wingspan: 0.2)! }
    override var description: String { super.description + " spanning \(wingspan)" }
}

protocol Flyer { func fly() -> String }
extension Bird: Flyer { func fly() -> String { "\(name) takes off" } }

let rex = Dog(name: "Rex")
rex.tricks += ["sit", "roll"]
let zoo: [Animal] = [rex, Puppy(), Bird(), Bird(name: "Albert", wingspan: 3)!, Animal(name: "Blob")]
for animal in zoo {
    animal.play(); animal.play()
    switch animal {
    case is Puppy: print("a puppy of", type(of: animal).kingdom)
    case let dog as Dog where !dog.tricks.isEmpty: print("tricks:", dog.tricks)
    case let flyer as Flyer: print(flyer.fly())
    default: print(animal.sound())
    }
}
print(zoo)
print(zoo.compactMap { $0 as? Dog }.map { $0.sound() }, Animal.born, Bird(name: "Kiwi", wingspan: 0) as Any)
