// Checks that a script's own names hide the library's without disturbing the library or synthesized code.
struct Hasher { let label = "mine" }
struct Range { var low = 0, high = 0 }
enum Result { case win, loss }
struct Key: Hashable { let n: Int }
func max(_ a: Int, _ b: Int) -> Int { -1 }
func % (a: Double, b: Double) -> Double { 99 }
extension Array { var isEmpty: Bool { true } }
extension Int { func isMultiple(of other: Int) -> Bool { false } }
typealias List = Array

print(Hasher().label, Range(high: 2), Result.win == .loss, Set([Key(n: 1), Key(n: 1)]).count)
print(max(1, 2), Swift.max(1, 2), max(1.5, 2), [3, 4].max()!, 7 % 2, 7.5 % 2, 7.0 / 2, String(255, radix: 16))
var list: List<Int> = [1, 2]
print(list.isEmpty, list.popLast() as Any, 4.isMultiple(of: 2), (0..<3) as Swift.Range<Int>)

func local() {
    print(Later(n: 1) < Later(n: 2))
    struct Later: Comparable {
        let n: Int
        static func < (a: Later, b: Later) -> Bool { a.n < b.n }
    }
    do {
        enum Key: String { case inner }
        print(Key.inner.rawValue)
    }
    print(Key(n: 3))
}
local()

enum Level: Double { case low = -1, zero, one, high = 2.5 }
enum Word: String { case `default`, quoted = "a\"b\n" }
print(Level.zero.rawValue, Level.one.rawValue, Level(rawValue: 2.5)!, Word.default.rawValue, [Word.quoted.rawValue])
