protocol GameDelegate: AnyObject { func started(_ game: Game); func scored(_ points: Int); var name: String { get set } }
extension GameDelegate { func scored(_ points: Int) { print(name, "ignores", points) } }
class Game {
    weak var delegate: (any GameDelegate)?
    var players: [Player] = []
    lazy var summary: () -> String = { [unowned self] in "\(self.players.count) players" }
    var onEnd: (() -> Void)?
    func play() { delegate?.started(self); delegate?.scored(3); delegate?.name += "!"; onEnd?() }
    deinit { print("game over") }
}
class Player { unowned let game: Game; init(in game: Game) { self.game = game; game.players.append(self) }; deinit { print("player leaves") } }
class Tracker: GameDelegate {
    var name = "tracker"
    func started(_ game: Game) { print(name, "sees", game.summary()) }
    func watch(_ game: Game) { game.delegate = self; game.onEnd = { [weak self] in guard let self else { return print("nobody") }; print(name, "claps") } }
    deinit { print(name, "gone") }
}
class Loud: Tracker { func scored(_ points: Int) { print("never through the protocol") }; override func started(_ game: Game) { print("LOUD"); super.started(game) } }
struct Weak<T: AnyObject> { weak var value: T? }
var game: Game! = Game()
var tracker: Tracker? = Loud()
let watchers = [Weak(value: tracker), Weak()]
print(Player(in: game).game === game)
tracker?.watch(game); game.play()
print(watchers.map { $0.value?.name }, game.delegate === tracker)
tracker = nil; game.play()
print(watchers.map { $0.value == nil })
game = nil
