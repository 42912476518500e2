// Short uses of the library as scripts write them, many of which rest on the choice among overloads.
import Foundation
print(Array(stride(from: 0, to: 1, by: 0.25)), Array(stride(from: 0.0, through: 0.3, by: 0.1)))
print(stride(from: 10, to: 0, by: -3).map { $0 }, stride(from: 0, to: 10, by: 3).reversed())
print(stride(from: 0, to: 10, by: 3).underestimatedCount, stride(from: 0, to: 10, by: 3).contains(9))

do {
    var d: [String: Int] = ["a": 1]
    d["a"]? += 1
    d["b"] = nil
    d["z"]? += 1
    if let i = d.index(forKey: "a") { d.values[i] += 1; print(d.keys[i], d[i].value); d.remove(at: i) }
    print(d, d.isEmpty, d.first == nil, d.randomElement() == nil)
}

do {
    var d = [1: "a"]
    d.merge([1: "b"]) { $0 + $1 }
    d.merge([(1, "c")], uniquingKeysWith: { a, _ in a })
    for (k, v) in d { d[k] = v + "!" }
    for k in d.keys { d.removeValue(forKey: k + 1) }
    print(d, d.contains { $0.key == 1 }, d.values.contains("ab!"), d.reduce(0) { $0 + $1.key })
    print(d.flatMap { [$0.key] }, d.compactMap { $1.first }, d == [1: "ab!"], d.keys.first!, d.values.max()!)
    print(d.keys.min()!, Set(d.keys), d.sorted(by: <), d.lazy.map(\.key).first!)
}

do {
    let d: [Int: Int?] = [1: nil]
    print(d[1] as Any, d[1]! as Any, d.compactMapValues { $0 }, d[2] == nil, d[1] == .some(nil))
    var e = d
    e[1] = nil
    e[2] = .some(nil)
    print(e)
}

do {
    let g = Dictionary(grouping: [1,2,3], by: { $0 > 5 })
    print(g, g.mapValues(\.count), g.map { ($0, $1.count) }, Dictionary(grouping: "aa") { $0 })
    print(Dictionary(grouping: [1].enumerated(), by: \.element), [Int: Int](minimumCapacity: 4))
    print(Dictionary<Int, Int>(dictionaryLiteral: (1, 2)))
}

do {
    var s: Set = [1]
    print(s.insert(1), s.insert(2).inserted, s.remove(3) as Any, s.update(with: 1) as Any)
    s.subtract([2])
    s.formSymmetricDifference([1, 5])
    print(s, s.first!, s.map { $0 }, s.popFirst()!, s.isDisjoint(with: []), Set<Int>().isSubset(of: []))
    print(Set(arrayLiteral: 1), Set([1]).symmetricDifference(Set([1])), s.union(0..<1), Set(["a"]).contains("a"))
    print(Set([1, 2]).min()!, Set([1]).elementsEqual([1]))
}

do {
    var g = Array(repeating: Array(repeating: Character("."), count: 2), count: 2)
    g[0][1] = "#"
    g[1].reverse()
    g.swapAt(0, 1)
    print(g.map { String($0) }, g.joined().filter { $0 == "#" }.count, g.flatMap { $0 }.count, g.joined().count)
    print(String(g.joined(separator: "\n")), String(g.joined(separator: ["|"])))
    print(g[0].indices.map { c in g.map { $0[c] } }, g.indices.contains(2), g.first!.count)
    print(g.reversed().map { Array($0.reversed()) })
}

do {
    let w = ["a", "b"]
    print(w.joined(), w.joined(separator: ", "), w.reversed().joined())
    print(w.lazy.map { $0 + "x" }.joined(separator: "-"), Set(["q"]).joined(), w[0...].joined(), Array(w.joined()))
    print(w.map(Array.init), w.flatMap { $0 }, w.flatMap(Array.init), w.map(Character.init), w.map(\.count))
    print(w.compactMap(\.first), w.map { $0.first! }, w.sorted().first!, w.contains("a"))
    print(String(w.joined().reversed()))
}

do {
    let x: [Character] = Array("ab")
    print(String(x[0...0]), String(x.dropFirst()), String(x.reversed()), String(x.prefix(1)) + String(x.suffix(1)))
    print(String(x.map { $0 }), String(x.filter { $0 != "a" }), String(Set(x).sorted()))
    print(x.map { $0.description }.joined(), x + "c", x == ["a", "b"], x.elementsEqual("ab"), x.starts(with: "a"))
    print(String(x.lazy.map { $0 }), String(x.shuffled()).count, x.split(separator: "a").map { String($0) })
}
print("a\tb\u{7}\u{0}\"'\\é\u{301}".debugDescription, ["\n", "\u{1B}"], Character("\n").debugDescription)
print(["a": "b\""], [Character("'")], "\u{200B}".debugDescription, Optional("é") as Any)
print(UnicodeScalar(233).debugDescription, ["x".first])
print("Hello"[..."Hello".startIndex], "abc".dropFirst(5).isEmpty, "abc".suffix(10), "abc".last!, "abc".max()!)
print("abc".lastIndex { $0 < "c" }!.utf16Offset(in: "abc"), "abc".shuffled().count, "abc".randomElement() != nil)
print("a b".filter { $0 != " " }, "abc".reduce("") { String($1) + $0 }, "abc".enumerated().map { "\($0)\($1)" })
print("abc" < "abd", "Z" < "a", "a1".allSatisfy(\.isLetter))
print("abc".split(separator: "b", omittingEmptySubsequences: false))
print("aXb".split(whereSeparator: { $0.isUppercase }))
print("a.b".range(of: ".", options: .backwards).map { "a.b".distance(from: "a.b".startIndex, to: $0.lowerBound) }!)
print("aXx".replacingOccurrences(of: "x", with: "", options: .caseInsensitive))
print("aaa".replacingOccurrences(of: "aa", with: "b"), "abc".replacingOccurrences(of: "", with: "x"))
print("abab".ranges(of: "ab").count, "abc".replacing("b", with: ""))
print("a b".replacing(" ", with: "_", maxReplacements: 1))
print("abc".padding(toLength: 2, withPad: " ", startingAt: 0), "abc".components(separatedBy: "b").count - 1)
print("abc".hasSuffix("bc"))
print("a\r\nb".count, "a\r\nb".split(separator: "\n"), "a\r\nb".split(whereSeparator: \.isNewline))
print("a\r\nb".contains("\n"), "a\r\nb".replacingOccurrences(of: "\r", with: "").count)
print("a\r\n".trimmingCharacters(in: .newlines), "a\r\n".hasSuffix("\n"))
print("a\r\nb".components(separatedBy: "\r\n"), "a\r\nb".range(of: "\n") != nil)
print("a\r\n\r\nb".components(separatedBy: "\n\n"))
print("a\r\nb".replacingOccurrences(of: "\n", with: "|").debugDescription)
print("a\r\nb".components(separatedBy: "\r"))

do {
    var s = "abc"
    s.replaceSubrange(s.startIndex...s.startIndex, with: "XY")
    s.replaceSubrange(s.index(before: s.endIndex)..., with: ["z"])
    s.append(contentsOf: "12".reversed())
    s.insert(contentsOf: [" "], at: s.startIndex)
    s.reserveCapacity(99)
    s.write("w")
    s.unicodeScalars.append("é")
    s.unicodeScalars.removeFirst()
    s = String(s.dropLast())
    s.removeFirst(1)
    s.removeSubrange(..<s.index(after: s.startIndex))
    s += String(1)
    s.append(Character("c"))
    print(s)
    s.removeAll(keepingCapacity: true)
    print(s.isEmpty)
}
print(Int("１") as Any, Int(" 1") as Any, Int("1_0") as Any, Int("0x1") as Any, Int("9223372036854775808") as Any)
print(Int("-9223372036854775808")!, UInt("-0") as Any, Double("1.") as Any, Double(".5") as Any)
print(Double("") as Any, Double("1e") as Any, Double("-inf")!, Double("1,5") as Any, Float("1e99") as Any)
print(Int8("-80", radix: 16)!, UInt64("ffffffffffffffff", radix: 16)!)
print(5.5.truncatingRemainder(dividingBy: 2), (-5.5).remainder(dividingBy: 2), 2.5.rounded(.toNearestOrEven))
print((-0.5).rounded(), 1.0.ulp, Double.nan == .nan, max(Double.nan, 1), [1, Double.nan].max()!, 1e308 * 10)
print(Double(Float(0.1)), Float(16777217), Double(UInt64.max), Int(1e18), 1.0.nextDown, 123456789012345678.0)
print(0.000123, 1.5e-7, Double(sign: .minus, exponent: 2, significand: 1.5), 3.0.isEqual(to: 3), (2.0).magnitude)
print(9007199254740992.0, 9007199254740994.0)
print(UInt8(3) << 7, Int8(-128) >> 8, 1 << -1, UInt16(1) &<< 17, ~5, 5 &* Int.max, Int32(7).byteSwapped)
print(12.leadingZeroBitCount, Int.bitWidth, 5.bitWidth, UInt8.max.nonzeroBitCount)
print((-7).quotientAndRemainder(dividingBy: 2), Int8(100).addingReportingOverflow(100), Int(UInt8.max) + 1)
print(UInt(bitPattern: -1), Int(bitPattern: UInt.max), Double(bitPattern: 1), 3.words.first!, Int.zero)
print(Int64(5) == 5 as Int32, UInt8(1) < -1 as Int, abs(Int8(-127)), Int(Int8.min).magnitude)

do {
    let o: Int? = nil
    print(o == nil, o ?? 0, o.map { $0 + 1 } as Any, o.flatMap { Optional($0) } as Any, [o, 1].compactMap { $0 })
    print([o, 1].contains(nil), [o].first! as Any, o != 1, String(describing: o), "\(o as Any)", o.debugDescription)
    print([o] == [nil], Set([o]).count, o.hashValue == o.hashValue, o?.description ?? "-", [[1], nil].flatMap { $0 })
    print([o, 2].map { $0 ?? -1 }, [o, 2].firstIndex(of: nil)!)
}

do {
    var a = [1,2,3,4,5]
    a[1..<3] = []
    a[0...0] = [7,8]
    a.removeFirst()
    a.insert(0, at: a.count)
    a.removeLast(0)
    a[a.count - 1] += 1
    a[2...].reverse()
    a.sort { $0 > $1 }
    a.append(contentsOf: a)
    a.removeSubrange(1...2)
    a.replaceSubrange(..<1, with: repeatElement(0, count: 2))
    a = Array(a.reversed())
    a = a.reversed()
    a = a.suffix(4)
    a = a.dropLast()
    a = a.filter { $0 > 0 }
    a += a[0...0]
    print(a, a.prefix(upTo: 1), a.prefix(through: 1), a.suffix(from: 1), a[1...].firstIndex(of: a[1])!)
    print(a.indices.last!, a.index(0, offsetBy: 9, limitedBy: a.endIndex) as Any)
}

do {
    let a = [3,1,2]
    let b: [Int] = a.prefix(2).sorted()
    let c: ArraySlice = a.prefix { $0 > 1 }
    let d: [Int] = a.split(separator: 1).map(\.count)
    let e: [Int] = a.reversed()
    let f: [Int] = a.lazy.map { $0 }
    let g: [Int] = a.lazy.filter { $0 > 1 }
    let h: [Int] = (1...3).reversed()
    let i: [Int] = a.prefix { $0 > 1 }
    let j: String = "abc".filter { $0 > "a" }
    let k: [Character] = "abc".filter { $0 > "a" }
    let l: [Int] = Set(a).filter { $0 > 2 }
    let m: [(key: Int, value: Int)] = [1: 2].filter { _ in true }
    let n: [Character] = "abc".suffix(1)
    print(b, c, d, e, f, g, h, i, j, k, l, m, n)
}
print(zip([1,2], [3,4]).map { $0 + $1 }, zip([1], [2]).map { a, b in a * b })
print(zip([1], [2]).reduce(0) { $0 + $1.0 }, zip([1], [2]).filter(<).count, zip([1], [2]).contains(where: ==))
print(zip("ab", "ac").filter { $0.0 == $0.1 }.map(\.0), zip([1], zip([2], [3])).map { ($0, $1.0, $1.1) })
print(Array(zip([1,2], [3])), zip([1], [2]).flatMap { [$0, $1] }, zip([2], [1]).sorted(by: <))
print(zip([1], [2]).enumerated().map { $0 + $1.0 }, zip([1], [2]).reversed(), zip([1], [2]).max { $0.1 < $1.1 }!)
print(CharacterSet.letters.contains("a"))
print(CharacterSet(charactersIn: "abc").isSuperset(of: CharacterSet(charactersIn: "ab")))
print(CharacterSet.decimalDigits.isSuperset(of: CharacterSet(charactersIn: "12")))
print("a1".unicodeScalars.allSatisfy(CharacterSet.alphanumerics.contains))
print("a,b c".components(separatedBy: CharacterSet.whitespaces.union(.punctuationCharacters)))
print("a1".components(separatedBy: .letters.inverted), CharacterSet(["a"]).contains("a"))
print("A".rangeOfCharacter(from: .uppercaseLetters) != nil)
print("ab".trimmingCharacters(in: CharacterSet("a".unicodeScalars)))
print("a b".components(separatedBy: NSCharacterSet.whitespaces))

do {
    let u = URL(fileURLWithPath: "/a/b/c.txt")
    print(u, u.path, u.deletingLastPathComponent().path, u.deletingPathExtension().lastPathComponent)
    print(u.pathExtension, URL(fileURLWithPath: "x", relativeTo: u).path)
    print(u.appendingPathComponent("../d").standardized.path, [u], URL(fileURLWithPath: #filePath).pathExtension)
    print(("a/b" as NSString).appendingPathComponent("c"), NSString(string: "/a/../b").standardizingPath)
    print(URL(fileURLWithPath: FileManager.default.currentDirectoryPath).isFileURL)
}
print(Data("ab".utf8).count, [UInt8](Data([1,2])), Data([1]) + Data([2]), Data([1,2]).map { $0 })
print(Data([10]).split(separator: 10).count, String(decoding: Data([97]), as: UTF8.self), Data([1,2])[1])
print(Data() == Data(), Data("a".utf8).debugDescription, [Data([1])])

do {
    print(1, 2, separator: "")
    print()
    print("", terminator: "")
    debugPrint(1, "a", [1.0], separator: "|")
    print("a", "b", separator: "\n", terminator: "\n\n")
    print([1: [(1, "a")]], [[Int]](), [String: Int](), (1, (2, [3])), [1...2], [1..<2: 1], [Optional(1.0)])
    print(Optional([Optional("a")]) as Any, [(a: 1, b: nil as Int?)], Set([Character("a")]), "a".prefix(1) as Any)
    print(["a".prefix(1)], [UnicodeScalar(97)], [1: 2].keys as Any, [[1: 2].values])
}
print(Array("abc".utf8), "abc".utf8, ["abc".utf8], "abc".unicodeScalars, ["abc".unicodeScalars], "abc".utf16)
print(["abc".utf16])

do {
    let n = 65
    print(String(UnicodeScalar(n)!), Character(UnicodeScalar(UInt8(n))), String(describing: UnicodeScalar(n)))
    print(String(format: "%c", n))
}
print((UnicodeScalar("a").value...UnicodeScalar("e").value).compactMap(UnicodeScalar.init).map(Character.init))
print((97...100).map { Character(UnicodeScalar($0)) })
print((UInt8(ascii: "a")...UInt8(ascii: "c")).map(UnicodeScalar.init).map(String.init))
print("hello world".capitalized, "hELLO wORLD-foo 1st it's".capitalized, "ß".uppercased(), "abc".contains(""))
print("abc".hasPrefix(""), "abc".starts(with: "ab"), "".contains(""))

do {
    var s = "hello"
    s.insert("!", at: s.endIndex)
    s.insert(contentsOf: "ab", at: s.startIndex)
    s.remove(at: s.index(before: s.endIndex))
    s.removeSubrange(s.startIndex...s.index(after: s.startIndex))
    s.removeLast(2)
    s.removeAll { $0 == "e" }
    s += ["x", "y"]
    s += "abc".dropFirst()
    print(s, s.popLast()!)
}

do {
    let s = "abc"
    print(s + s.dropFirst(), s.prefix(1) + s.suffix(1), s.dropFirst() + "x", "x" + s.reversed())
    print(type(of: s.prefix(1) + s.suffix(1)), type(of: "x" + s.dropFirst()), type(of: s.dropFirst() + "x"))
}
print([1,2] + [3][...], [1,2][...] + [3], [1] + (2...3), (1...2) + [3], type(of: [1,2][...] + [3]))
print(Array(1...2) + stride(from: 5, to: 1, by: -2), [1,2].reversed() + [3], [1].dropFirst() + [2].dropLast())
print([1,2,3].firstIndex(of: 2)!, [1,2,3].index(of: 2)!, [1,2,3].last { $0 < 3 }!, [1,2,3].count { $0 > 1 })
print([1,2,3].first { $0 > 1 }!, [1,2,3].indices.reversed().map { $0 }, Array(1...3).contains([2,3]))

do {
    let d = ["a": 1]
    print(d.map { "\($0)=\($1)" }, d.map { $0 }, d.first!, d.keys, d.values, d.keys.sorted(), Array(d))
    print(d.mapValues { $0 + 1 }, d.max { $0.value < $1.value }!, d.enumerated().map { $0 })
    print(d.index(forKey: "a").map { d[$0] }!)
}
print(Dictionary(uniqueKeysWithValues: "a".enumerated().map { ($1, $0) }))
print(Dictionary(uniqueKeysWithValues: zip(["a"], 1...)))
print(Dictionary(uniqueKeysWithValues: [1:2].map { ($0.value, $0.key) }))
print(Dictionary(uniqueKeysWithValues: [1:2].lazy.map { ($1, $0) }))
