enum Planet: Int, CaseIterable, Comparable {
    case mercury = 1, venus, earth, mars = 10, jupiter
    static func < (a: Planet, b: Planet) -> Bool { a.rawValue < b.rawValue }
}
enum Suit: Character, CaseIterable { case spades = "♠", hearts = "♡" }
enum Key: String, CaseIterable { case `default`, firstName = "first_name", `case` }
enum Ratio: Double { case half = 0.5, whole = 1, double }
enum Level: Comparable, Hashable { case low, medium(Int), high(Int, String) }
struct Version: ExpressibleByStringLiteral, Equatable { let parts: [Int]
    init(stringLiteral text: String) { parts = text.split(separator: ".").map { Int($0)! } } }
enum Release: Version { case old = "1.0", new = "2.1.3" }
enum Size: RawRepresentable, Hashable { case small, big
    var rawValue: (Int) { self == .small ? 1 : 100 }
    init?(rawValue: Int) { if rawValue < 0 { return nil }; self = rawValue < 50 ? .small : .big } }
extension CaseIterable where Self: Equatable {
    var next: Self { let all = Array(Self.allCases); return all[(all.firstIndex(of: self)! + 1) % all.count] }
}
func decode<T: RawRepresentable>(_ raws: T.RawValue..., as _: T.Type = T.self) -> [T] { raws.compactMap(T.init) }
print(Planet.allCases.map(\.rawValue), Planet.jupiter.next, Planet.allCases.max()!, Suit.hearts.next.rawValue, Key.allCases.map { $0.rawValue })
print(decode(3, 4, 11, as: Planet.self), decode("case", "firstName") as [Key], Ratio.double.rawValue, Release(rawValue: "2.1.3") as Any)
print([Level.high(1, "b"), .medium(5), .low, .high(1, "a"), .medium(2)].sorted(), Set([Level.low, .low, .medium(1)]).count, Size(rawValue: 70)!)
