// Merges ranges, books rooms and does arithmetic on dates.
struct Time: Strideable, Hashable, CustomStringConvertible, LosslessStringConvertible {
    let minutes: Int
    init(minutes: Int) { self.minutes = minutes }
    init?(_ text: String) {
        let parts = text.split(separator: ":").map { Int($0) }
        guard parts.count == 2, let h = parts[0], let m = parts[1], 0..<60 ~= m else { return nil }
        minutes = h * 60 + m
    }
    func advanced(by n: Int) -> Time { Time(minutes: minutes + n) }
    func distance(to other: Time) -> Int { other.minutes - minutes }
    var description: String { "\(minutes / 60):" + String("0\(minutes % 60)".suffix(2)) }
}

let meetings: [Range<Time>] = "9:00-10:30 9:45-11:00 13:00-14:00 10:30-10:50 13:30-15:15 16:00-16:61 16:10-17:00"
    .split(separator: " ")
    .compactMap { pair in
        let ends = pair.split(separator: "-").compactMap { Time(String($0)) }
        return ends.count == 2 ? ends[0]..<ends[1] : nil
    }
    .sorted { $0.lowerBound < $1.lowerBound }

var busy: [Range<Time>] = []
for m in meetings {
    if let last = busy.last, last.overlaps(m) || last.upperBound == m.lowerBound {
        busy[busy.count - 1] = last.lowerBound..<max(last.upperBound, m.upperBound)
    } else {
        busy.append(m)
    }
}
print(busy, busy.map(\.count))

var rooms: [[Range<Time>]] = []
for m in meetings {
    if let i = rooms.firstIndex(where: { $0.last!.upperBound <= m.lowerBound }) { rooms[i].append(m) } else { rooms.append([m]) }
}
for (number, room) in zip(1..., rooms) { print("room \(number):", room.map { "\($0.lowerBound)" }.joined(separator: ", ")) }

let free = stride(from: Time("9:00")!, to: Time("18:00")!, by: 60).filter { t in !busy.contains { $0.overlaps(t..<t.advanced(by: 60)) } }
print(free, meetings[0].clamped(to: meetings[1]))

enum Weekday: Int, CaseIterable { case sunday, monday, tuesday, wednesday, thursday, friday, saturday }
func weekday(_ y: Int, _ m: Int, _ d: Int) -> Weekday {
    let y = m < 3 ? y - 1 : y
    let leaps = y / 4 - y / 100 + y / 400
    return Weekday.allCases[(y + leaps + [0, 3, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4][m - 1] + d) % 7]
}
let thirteenths = (2000...2027).flatMap { y in (1...12).map { weekday(y, $0, 13) } }
let tally = thirteenths.reduce(into: [:]) { $0[$1, default: 0] += 1 }
print(Weekday.allCases.map { "\(String(describing: $0).prefix(3))=\(tally[$0]!)" })
