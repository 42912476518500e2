// The parts of the library that are loaded only for a script that names them.
import Foundation

do {
    print(pow(2, 10))
    let a = pow(2, 3)
    print(a)
}

do {
    let d = 2.5
    let f: Float = 2
    print(pow(d, 2), pow(d, 2) + pow(d, 3), pow(f, 2), sqrt(pow(d - 1, 2) + pow(d - 2, 2)), pow(2, d), pow(2, 0.5))
}

do {
    let k = 5
    print(NSDecimalNumber(decimal: pow(2, k)).intValue, Int(truncating: pow(2, k) as NSDecimalNumber))
    print(Int(truncating: pow(2, k) as NSNumber), (pow(3, k) as NSDecimalNumber).doubleValue, Int("\(pow(2, k))")!)
    print(pow(2, 100), pow(Decimal(2), -2))
}
print(Decimal(1) / 3, Decimal(2) / 3, Decimal(10) / 4, Decimal(100) / 7, Decimal(1) / 123456789)
print(Decimal(string: "1.10")! + Decimal(string: "-2.205")!, Decimal(0.1) + 0.2, Decimal(3.133))
print(Decimal(19.99) * 3, -Decimal(5), Decimal(string: "x") as Any, Decimal(string: "1e3")!, Decimal(0) - 0)

do {
    var v = Decimal(string: "2.345")!, r = Decimal()
    for m in [Decimal.RoundingMode.plain, .down, .up, .bankers] {
        NSDecimalRound(&r, &v, 2, m)
        print(r, terminator: " ")
    }
    v.negate()
    for m in [Decimal.RoundingMode.plain, .down, .up, .bankers] {
        NSDecimalRound(&r, &v, 2, m)
        print(r, terminator: " ")
    }
    print(abs(v), v < 0, [v], [1.5, 2].reduce(Decimal.zero, +), pow(Decimal(string: "1.05")!, 30))
}

do {
    let f = NumberFormatter()
    for s in [NumberFormatter.Style.none, .decimal, .percent, .ordinal, .spellOut] {
        f.numberStyle = s
        print([0, 1, 112, 1234567].map { f.string(from: NSNumber(value: $0))! })
        print([2.5, 1234.5678, 0.012].map { f.string(from: $0 as NSNumber)! })
    }
}

do {
    let f = NumberFormatter()
    f.minimumFractionDigits = 2
    f.maximumFractionDigits = 2
    print(f.string(for: 0.125)!, f.string(for: 1000)!)
    f.numberStyle = .decimal
    f.groupingSeparator = " "
    f.minimumIntegerDigits = 5
    print(f.string(from: 12.3)!, f.string(from: 5)!)
}
print(Int(truncating: true), NSNumber(value: 3.0), NSNumber(value: 2.5).intValue)
print(NumberFormatter.localizedString(from: 1000000, number: .decimal))

do {
    let s = Scanner(string: "Game 12: -3.5e1x +7 abc")
    print(s.scanString("game")!, s.scanInt()!, s.scanInt() as Any, s.scanCharacter()!, s.scanDouble()!)
    print(s.scanUpToString("+")!, s.scanInt()!, s.isAtEnd, s.scanCharacters(from: .letters)!, s.isAtEnd)
    var n = 0
    print(Scanner(string: "42").scanInt(&n), n)
    var h: UInt64 = 0
    Scanner(string: "ff").scanHexInt64(&h)
    print(h)
}

do {
    class A: NSObject, NSCopying {
        var x = 1
        func copy(with zone: NSZone? = nil) -> Any { let a = A(); a.x = x; return a }
    }
    let a = A()
    print(a == a, a == A(), Set([a, a]).count, (a.copy() as! A).x, "\(a)".hasPrefix("<A: 0x"))
}

do {
    class B: NSObject {
        var x = 1
        override var hash: Int { x }
        override func isEqual(_ o: Any?) -> Bool { (o as? B)?.x == x }
        override var description: String { "B" }
        override init() { super.init() }
    }
    print(Set([B(), B()]))
}

do {
    let c = NSCountedSet(array: [1,1,2])
    c.add(3)
    c.remove(2)
    print(c.count(for: 1), c.count, c.allObjects.compactMap { $0 as? Int }.sorted())
}
print(Duration.seconds(1.5), Duration.milliseconds(20) + .seconds(1), Duration.seconds(3).components)
print(Duration.microseconds(5), ContinuousClock().measure { } >= .zero, ContinuousClock.now - .now <= .zero)
print(["bb", "a", "cc"].sorted(using: [KeyPathComparator(\.count, order: .reverse), KeyPathComparator(\.self)]))
print(["b", "B", "a10", "A9", "é", "f", "a9"].sorted { $0.localizedStandardCompare($1) == .orderedAscending })
print(["b", "B", "a", "é", "f"].sorted { $0.localizedCompare($1) == .orderedAscending })
print("abc".contains(""), "abc"[...].contains(""), "abc".contains("bc"), "abc".contains("b" as Character))
print(["a", "x"].map("abc".contains), "ax".map("abc".contains))

do {
    let folder = NSTemporaryDirectory() + "apus-\(UUID())", files = FileManager.default
    try files.createDirectory(atPath: folder + "/a/b", withIntermediateDirectories: true)
    try files.moveItem(atPath: folder + "/a/b", toPath: folder + "/c")
    print(try files.contentsOfDirectory(atPath: folder).sorted())
    print((try? files.moveItem(atPath: folder + "/a", toPath: folder + "/c")) == nil)
    try files.removeItem(atPath: folder)
    print(files.fileExists(atPath: folder))
}

do {
    struct Stars: TextOutputStreamable {
        func write<Target: TextOutputStream>(to target: inout Target) { "**".write(to: &target) }
    }
    print(Stars(), [Stars()])
}

do {
    let e = NSError(domain: "a", code: 1, userInfo: nil)
    print(e.code)
}

extension String {
    var expandingTildeInPath: String { NSString(string: self).expandingTildeInPath }
    var ns: NSString { self as NSString }
    var doubleValue: Double { ns.doubleValue }
}
print("/a/".expandingTildeInPath, "1.5x".doubleValue, "a😀b".ns.length, "a😀b".ns.range(of: "b"))
print("abc".ns.range(of: "x").location == NSNotFound, "a😀b".ns.substring(from: 3))
print(("a.b" as NSString).pathExtension)

do {
    let f = NSString(format: "%.2f", 1.5)
    print(f, f as String, NSString(format: "%d", 2) as String, [f], f == "1.50", String(f.length))
    print("x" + (f as String))
}

do {
    let s = "a b"
    print((s.uppercased() as NSString).components(separatedBy: " "), ((s + "/c") as NSString).lastPathComponent)
    print((s as NSString) as String)
    print((s as NSString).replacingCharacters(in: NSRange(location: 0, length: 1), with: "z"))
    print(String(format: "%-5s|", (s as NSString).utf8String!), (CommandLine.arguments[0] as NSString).length > 0)
}

do {
    let t = try? NSString(contentsOfFile: "/dev/null", encoding: String.Encoding.utf8.rawValue) as String
    print(t as Any, NSString(data: Data([97]), encoding: 4)! as String)
}
print(String(NSString(format: "%d", 2)), String(format: "%@", "a" as NSString))
print(["a"].map { ($0 as NSString).integerValue })

do {
    let u = URL(fileURLWithPath: "/a")
    print(u.appending(path: "b").path(), u.appendingPathComponent("b/").absoluteString)
    print(URL(fileURLWithPath: "/a/b/../c").path, URL(filePath: "/x").deletingLastPathComponent())
}

do {
    var d = Date(timeIntervalSince1970: 9)
    d -= 1
    print(d)
}

do {
    let path = NSTemporaryDirectory() + "apus-\(UUID()).txt", marked = Data([0xEF, 0xBB, 0xBF, 0x31, 0x32])
    try marked.write(to: URL(fileURLWithPath: path))
    print(Int(try String(contentsOfFile: path, encoding: .utf8)) as Any)
    print(Int(String(data: marked, encoding: .utf8)!) as Any)
    print(Int(String(bytes: Array(marked), encoding: .utf8)!) as Any)
    print(Int(String(decoding: marked, as: UTF8.self)) as Any)
    try FileManager.default.removeItem(atPath: path)
}

extension Decimal {
    var doubleValue: Double { NSDecimalNumber(decimal: self).doubleValue }
    var intValue: Int { (self as NSNumber).intValue }
}
print(Decimal(2.5).doubleValue, Decimal(7).intValue)
