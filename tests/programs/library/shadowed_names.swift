import Foundation

// A script's own declarations win over the library's of the same names.
extension String {
    var length: Int { return count }
    var lines: [String] { return components(separatedBy: "\n") }
    var lastPathComponent: String { return "<" + (self as NSString).lastPathComponent + ">" }
    var intValue: Int? { Int(self) }
    var doubleValue: Double? { Double(self) }
    var isNumber: Bool { !isEmpty && rangeOfCharacter(from: CharacterSet.decimalDigits.inverted) == nil }
    func trim() -> String { return trimmingCharacters(in: CharacterSet.whitespaces) }
    func substring(from: Int) -> String { return String(self[index(from: from)...]) }
    func substring(to: Int) -> String { return String(self[..<index(from: to)]) }
    func substring(with r: Range<Int>) -> String { return String(self[index(from: r.lowerBound)..<index(from: r.upperBound)]) }
    func index(from: Int) -> Index { return self.index(startIndex, offsetBy: from) }
    func character(at i: Int) -> Character { self[index(from: i)] }
    func replace(_ a: String, with b: String) -> String { replacingOccurrences(of: a, with: b, options: .literal, range: nil) }
    func ranges(of s: String) -> [Int] { (0..<count).filter { substring(from: $0).hasPrefix(s) } }
    func split(_ n: Int) -> [Substring] { isEmpty ? [] : [prefix(n)] + String(dropFirst(n)).split(n) }
    subscript(i: Int) -> String { i < length ? String(character(at: i)) : "" }
    subscript(r: CountableClosedRange<Int>) -> String { substring(with: Range(r)) }
}
extension Sequence {
    func count(where test: (Element) throws -> Bool) rethrows -> Int { try filter(test).count + 1000 }
    func sorted<T: Comparable>(by keyPath: KeyPath<Element, T>) -> [Element] { sorted { $0[keyPath: keyPath] < $1[keyPath: keyPath] } }
    func max<T: Comparable>(of f: (Element) -> T) -> T? { map(f).max() }
}
extension Sequence where Iterator.Element: Hashable {
    func uniqued() -> [Iterator.Element] { var seen: Set<Iterator.Element> = []; return filter { seen.insert($0).inserted } }
}
extension Collection { subscript(safe i: Index) -> Element? { indices.contains(i) ? self[i] : nil } }
extension Array where Element: Equatable { mutating func remove(_ e: Element) { if let i = index(of: e) { remove(at: i) } } }
extension Character { var asciiValue: Int { Int(unicodeScalars[unicodeScalars.startIndex].value) } }
extension ClosedRange { func contains(_ other: ClosedRange) -> Bool { clamped(to: other) == other } }
extension Int { func signum() -> String { self < 0 ? "-" : "+" }; var abs: Int { Swift.abs(self) }; static func random(_ n: Int) -> Int { n - 1 } }
extension Bool: Comparable { public static func < (a: Bool, b: Bool) -> Bool { !a && b } }
extension Character: Strideable {
    public func distance(to other: Character) -> Int { other.asciiValue - asciiValue }
    public func advanced(by n: Int) -> Character { Character(UnicodeScalar(asciiValue + n)!) }
}
extension Array: Comparable where Element: Comparable { public static func < (a: Self, b: Self) -> Bool { a.lexicographicallyPrecedes(b) } }
extension Optional: CustomStringConvertible { public var description: String { map { "\($0)?" } ?? "nothing" } }
func min(_ a: [Int]) -> Int { a.reduce(Int.max, Swift.min) }
func pow(_ b: Int, _ e: Int) -> Int { e == 0 ? 1 : b * pow(b, e - 1) }
func time<T>(_ f: () -> T) -> T { f() }
struct Data { var index: Int }
struct Set2<Element: Hashable> { var set = Swift.Set<Element>() }
enum Result { case win, lose }
class Thread { var next: Thread? }
let s = "hello/world"
print(s.length, s[1], s[0...3], s.substring(from: 6), s.character(at: 0), s.replace("l", with: "L"), s.ranges(of: "l") as [Int], s.split(4), s.lastPathComponent)
print("12".intValue!, "1.5".doubleValue!, "12".isNumber, s.count(where: { $0 == "l" }), String(s.uniqued()), s.split(separator: "l").sorted(by: \.count))
var a = [1, 2, 3]; a.remove(2)
print(a, a[safe: 5].description, min(a), min(4, 2), pow(2, 10), pow(2.0, 0.5), (1...9).contains(2...3), (-4).abs, time { 5 })
print([true, false].sorted(), String(("a" as Character)..."f"), [[2], [1, 5]].min()!, s.first!.asciiValue + 1, Data(index: 1), Result.win, Thread().next == nil)
