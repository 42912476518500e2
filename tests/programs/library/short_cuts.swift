// The library's fast paths, each against a plain way to the same answer.

struct Stop: Error {}
final class Box {
    let value: Int
    init(_ value: Int) { self.value = value }
}

var mistakes = 0
func expect(_ holds: Bool, _ what: String) {
    if !holds { mistakes += 1; print("wrong:", what) }
}

for text in ["a,b", ",,ab,,cdefgh,ijklmnopqrstu,-,v,,,,,,,,,w,", "é,e\u{301},\u{301},x\r\n,█░,🙂"] {
    for front in 0..<min(text.count, 10) {
        for back in 0..<min(text.count - front, 10) {
            let part = text.dropFirst(front).dropLast(back)
            for omits in [true, false] {
                let slow = part.split(omittingEmptySubsequences: omits) { $0 == "," }
                expect(part.split(separator: ",", omittingEmptySubsequences: omits) == slow, "split \(part)")
            }
            var built = ""
            for character in part { built.append(character) }
            expect(built == part && String(Array(part)) == part && built.count == part.count, "join \(part)")
        }
    }
    print(text.split(separator: ",", maxSplits: 2).map(\.count), text.reversed().count)
}
let long = Array(String(repeating: "abc", count: 200) + "é\r\n")
print(String(long).count, String(long[250...]).utf8.count)

for number in -5...1100 {
    expect(String(number) == String(number, radix: 10), "decimal \(number)")
    for radix in [2, 8, 16, 32, 36] { expect(Int(String(number, radix: radix), radix: radix) == number, "radix") }
}

for count in [0, 1, 4, 5, 100] {
    let values = (0..<count).map { $0 * 7 % 11 }
    var kept = values, boxes = values.map(Box.init)
    kept.removeAll { $0 > 4 }
    boxes.removeAll { $0.value > 4 }
    expect(values.filter { $0 <= 4 } == kept && boxes.map(\.value) == kept, "filter \(count)")
    var none = values.filter { $0 < 0 }
    none.append(count)
    let mapped = try? boxes.map { box -> [Box] in if box.value == 3 { throw Stop() }; return [box] }
    let filtered = try? boxes.filter { if $0.value == 2 { throw Stop() }; return true }
    print(none, mapped?.count ?? -1, filtered?.count ?? -1, values.count { $0 > 4 })
}

let whole = (0..<9).map(Box.init)
var window = whole[2..<5]
window += whole[7...]
window.removeLast(3)
window.append(contentsOf: whole.prefix(2).reversed())
window[3...].reverse()
print(window.map(\.value), window.indices, whole.map(\.value))

let mixed = "abcdefghijklmnop\u{301}qrstuvwxyzabcdef\r\nghijklmnopqrstuvwxyzé"
print(mixed.count, String((0..<mixed.count).map { mixed[mixed.index(mixed.startIndex, offsetBy: $0)] }) == mixed)

let words = ["é", "e\u{301}", "è", "e", "aé", "e\u{301}\u{323}", "ée\u{301}", "éé", "█", "▉", "가", "가\u{11A8}", "각", ""]
print(words.map { a in words.filter { $0 < a }.count }, words.map { a in words.filter { $0 == a }.count })

let digits = Array(0..<10), unequal = [Double.nan]
print(Array(digits.reversed().dropFirst(7)), Array(digits.reversed().suffix(20)), Array(digits.lazy.map { -$0 }.dropLast(8)))
print(Array("héllo".utf8.dropFirst(4)), Array("héllo".utf8.suffix(9)), "hello".unicodeScalars.dropFirst(2).count)
print(unequal == unequal, unequal == [Double.nan])
print(mistakes)
