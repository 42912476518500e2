// Raw values, CaseIterable and synthesized comparisons rank poker hands.
enum Suit: Character, CaseIterable { case spades = "♠", hearts = "♥", diamonds = "♦", clubs = "♣" }

enum Rank: Int, CaseIterable, Comparable {
    case two = 2, three, four, five, six, seven, eight, nine, ten, jack, queen, king, ace
    static func < (a: Rank, b: Rank) -> Bool { a.rawValue < b.rawValue }
    var symbol: String { self > .ten ? String("\(self)".first!).uppercased() : "\(rawValue)" }
}

struct Card: Hashable, CustomStringConvertible {
    let rank: Rank
    let suit: Suit
    var description: String { "\(rank.symbol)\(suit.rawValue)" }
}

enum Hand: Comparable {
    case high(Rank), pair(Rank), twoPair(Rank, Rank), trips(Rank), straight(top: Rank), flush, fullHouse(Rank), quads(Rank)

    init(_ cards: [Card]) {
        let groups = Rank.allCases.reversed()
            .map { r in (rank: r, n: cards.filter { $0.rank == r }.count) }
            .filter { $0.n > 0 }
            .sorted { $0.n > $1.n }
        let top = groups[0].rank
        switch (groups[0].n, groups[1].n) {
        case (4, _): self = .quads(top)
        case (3, 2): self = .fullHouse(top)
        case (3, _): self = .trips(top)
        case (2, 2): self = .twoPair(top, groups[1].rank)
        case (2, _): self = .pair(top)
        case _ where cards.allSatisfy({ $0.suit == cards[0].suit }): self = .flush
        case _ where Rank(rawValue: top.rawValue - 4) == groups.last?.rank: self = .straight(top: top)
        default: self = .high(top)
        }
    }
}

enum Seat: String, CaseIterable { case north, east = "EAST", south, west }

var deck = Suit.allCases.flatMap { s in Rank.allCases.map { Card(rank: $0, suit: s) } }
var state = 7
var best = Hand.high(.two)
for round in 1...60 {
    for i in deck.indices.dropFirst() {
        state = state * 48271 % 2147483647
        deck.swapAt(i, state % (i + 1))
    }
    let hands = Seat.allCases.enumerated().map { i, seat in (seat, Array(deck[i * 5 ..< i * 5 + 5])) }
    let (seat, cards) = hands.max { Hand($0.1) < Hand($1.1) }!
    if Hand(cards) >= best {
        best = Hand(cards)
        print(round, seat.rawValue, cards, best)
    }
}
print(Seat(rawValue: "east") as Any, Seat(rawValue: "EAST")!, Suit(rawValue: "♥") == .hearts, Rank(rawValue: 15) == nil)
print(deck[0].hashValue == Card(rank: deck[0].rank, suit: deck[0].suit).hashValue)
