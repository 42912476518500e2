// Mixins from protocol extensions in a turn-based fight.
protocol Entity: AnyObject, CustomStringConvertible {
    var name: String { get }
    var health: Int { get set }
    func act(on others: [any Entity])
}
protocol Attacker: Entity { var power: Int { get } }
protocol Healer: Entity { var mana: Int { get set } }
protocol Armoured { var armour: Int { get } }

extension Entity {
    var description: String { "\(name)[\(health)]" }
    var isAlive: Bool { health > 0 }
    func take(_ damage: Int) { health -= max(1, damage - ((self as? Armoured)?.armour ?? 0)) }
}
extension Attacker {
    func strike(_ others: [any Entity]) {
        guard let target = others.filter({ $0.isAlive }).min(by: { $0.health < $1.health }) else { return }
        target.take(power)
        print("  \(name) hits \(target)")
    }
    func act(on others: [any Entity]) { strike(others) }
}
extension Attacker where Self: Healer {
    func act(on others: [any Entity]) {
        if health < 12 && mana > 0 {
            mana -= 1
            health += 9
            print("  \(self) heals")
        } else {
            strike(others)
        }
    }
}

class Character_ {
    let name: String
    var health: Int { didSet { if health <= 0 && oldValue > 0 { print("  \(name) falls") } } }
    init(_ name: String, health: Int = 20) { self.name = name; self.health = health }
}
class Knight: Character_, Attacker, Armoured { let power = 7, armour = 3 }
class Cleric: Character_, Attacker, Healer { var power: Int { 4 + mana }; var mana = 2 }
class Troll: Character_, Attacker {
    var power = 9
    func act(on others: [any Entity]) { health += 1; strike(others) }
}
class Elder: Troll {
    override var power: Int { get { super.power + 1 } set { super.power = newValue } }
    override func act(on others: [any Entity]) { power += 1; super.act(on: others) }
}

func rest<T: Character_ & Attacker>(_ fighter: T) { fighter.health += fighter.power }

let knight = Knight("Kay")
rest(knight)
let sides: [[any Entity]] = [[knight, Cleric("Una")], [Troll("Grub", health: 18), Elder("Mog")]]
var round = 0
while sides.allSatisfy({ $0.contains { $0.isAlive } }) {
    round += 1
    print("round", round)
    for (i, side) in sides.enumerated() {
        for fighter in side where fighter.isAlive { fighter.act(on: sides[1 - i]) }
    }
}
print(sides)
