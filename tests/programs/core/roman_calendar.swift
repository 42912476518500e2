extension Int {
    var roman: String {
        var (rest, text) = (self, "")
        for (value, letters) in [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")] {
            while rest >= value { text += letters; rest -= value }
        }
        return text
    }
    var isLeap: Bool { switch (self % 4, self % 100, self % 400) { case (_, _, 0), (0, 1..., _): return true; default: return false } }
    func times(_ task: () -> ()) { for _ in 0..<self { task() } }
    mutating func wrap(to range: ClosedRange<Int>) -> Bool { defer { if self > range.upperBound { self = range.lowerBound } }; return self > range.upperBound }
    subscript(digit: Int) -> Int { digit == 0 ? self % 10 : (self / 10)[digit - 1] }
    enum Sign { case negative, zero, positive }
    var sign: Sign { self < 0 ? .negative : self == 0 ? .zero : .positive }
}
struct Day {
    var year = 1999, month = 12, day = 30
    var length: Int { switch month { case 2 where year.isLeap: 29; case 2: 28; case 4, 6, 9, 11: 30; case _: 31 } }
    mutating func advance() {
        day += 1
        guard day.wrap(to: 1...length) else { return }
        month += 1
        if month.wrap(to: 1...12) { year += 1 }
    }
}
var today = Day()
61.times { today.advance() }
print(today, today.year.roman, Day(month: 2).length, Day(year: 1900, month: 2).length, 746381295[2], [(-3).sign, 0.sign])
func ordinal(_ n: Int) -> String {
    var text = "\(n)"
    switch n % 10 {
    case 1 where n != 11: text += "st"
    case 2: if n == 12 { fallthrough }; text += "nd"
    default: text += "th"
    }
    return text
}
print([1, 2, 11, 12, 22].map(ordinal))
