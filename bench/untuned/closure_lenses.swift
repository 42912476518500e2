// Composed lenses that read and update a nested, immutable game state.

struct Lens<Whole, Part> {
    let get: (Whole) -> Part
    let set: (Whole, Part) -> Whole

    func then<Inner>(_ inner: Lens<Part, Inner>) -> Lens<Whole, Inner> {
        Lens<Whole, Inner>(get: { inner.get(self.get($0)) }, set: { self.set($0, inner.set(self.get($0), $1)) })
    }

    func over(_ change: @escaping (Part) -> Part) -> (Whole) -> Whole {
        { self.set($0, change(self.get($0))) }
    }
}

struct Point { let x: Int, y: Int }
struct Player { let name: String, place: Point, health: Int }
struct Game { let hero: Player, rival: Player, turn: Int }

func play(turns: Int) -> Game {
    let hero = Lens<Game, Player>(get: { $0.hero }, set: { Game(hero: $1, rival: $0.rival, turn: $0.turn) })
    let rival = Lens<Game, Player>(get: { $0.rival }, set: { Game(hero: $0.hero, rival: $1, turn: $0.turn) })
    let turn = Lens<Game, Int>(get: { $0.turn }, set: { Game(hero: $0.hero, rival: $0.rival, turn: $1) })
    let place = Lens<Player, Point>(get: { $0.place }, set: { Player(name: $0.name, place: $1, health: $0.health) })
    let health = Lens<Player, Int>(get: { $0.health }, set: { Player(name: $0.name, place: $0.place, health: $1) })
    let x = Lens<Point, Int>(get: { $0.x }, set: { Point(x: $1, y: $0.y) })
    let y = Lens<Point, Int>(get: { $0.y }, set: { Point(x: $0.x, y: $1) })
    let moves = [
        hero.then(place).then(x).over { ($0 + 3) % 101 },
        rival.then(place).then(y).over { ($0 * 7 + 1) % 103 },
        hero.then(health).over { $0 > 10 ? $0 - 7 : 100 },
        rival.then(health).over { ($0 + 13) % 97 },
    ]
    let advance = turn.over { $0 + 1 }
    var game = Game(hero: Player(name: "a hero with a long name", place: Point(x: 0, y: 0), health: 100),
                    rival: Player(name: "a rival with a long name", place: Point(x: 5, y: 5), health: 80), turn: 0)
    var seed = 9
    for _ in 0..<turns {
        seed = seed * 48271 % 2_147_483_647
        game = advance(moves[seed % moves.count](game))
    }
    return game
}

let game = play(turns: CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 10_000_000)
print(game.turn, game.hero.place.x, game.hero.health, game.rival.place.y, game.rival.health)
