// Scripts extend the library's protocols, and write generic code over them.
import Foundation

extension StringProtocol where Index == String.Index { func idx(of s: Self) -> Index? { range(of: s)?.lowerBound } }

extension StringProtocol {
    func indices2<S: StringProtocol>(of s: S, options: String.CompareOptions = []) -> [Index] {
        var r: [Index] = []
        var i = startIndex
        while i < endIndex, let g = self[i...].range(of: s, options: options) {
            r.append(g.lowerBound)
            i = g.upperBound
        }
        return r
    }
    var asciiValues: [UInt8] { compactMap(\.asciiValue) }
    var data: Data { Data(utf8) }
    var firstUppercased: String { prefix(1).uppercased() + dropFirst() }
    func dist(of e: Element) -> Int? { firstIndex(of: e).map { distance(from: startIndex, to: $0) } }
}

extension StringProtocol where Self: RangeReplaceableCollection {
    var digits: Self { filter(\.isWholeNumber) }
    mutating func insert<S: StringProtocol>(separator: S, every n: Int) {
        for i in indices.dropFirst().reversed() where distance(from: startIndex, to: i) % n == 0 {
            insert(contentsOf: separator, at: i)
        }
    }
}

extension LosslessStringConvertible { var string: String { .init(self) } }

extension Numeric where Self: LosslessStringConvertible {
    var digitList: [Int] { string.compactMap(\.wholeNumberValue) }
}

do {
    var s = "123a456"
    s.insert(separator: ":", every: 2)
    print(s, s.digits, s.idx(of: "a") != nil, s.indices2(of: ":").count, s.asciiValues, s.data, "ab".firstUppercased)
    print(s.dist(of: "a")!, 1.5.digitList, 12.string)
}

extension Strideable where Stride: SignedInteger {
    func clamp(to r: CountableClosedRange<Self>) -> Self { min(max(self, r.lowerBound), r.upperBound) }
    func upTo(_ o: Self) -> [Self] { Array(self..<o) }
}

extension RangeExpression where Bound: FixedWidthInteger {
    var pick: Bound? { (0...100).lazy.map { Bound($0) }.first(where: contains) }
}

extension Range where Bound: FixedWidthInteger {
    var rnd: Bound { .random(in: self) }
    var all: [Bound] { map { $0 } }
}

do {
    func k<T: BinaryInteger>(_ n: T) -> [T] where T.Stride: SignedInteger {
        (1...n).filter { n % $0 == 0 } + (0..<n).reversed().prefix(1)
    }
    print(k(6), k(UInt8(4)))
}

do {
    func k<T: FixedWidthInteger>(_ n: T) -> String {
        var a: [T] = []
        for i in 0..<n { a.append(i &* T.max >> 1) }
        return "\(a) \(n.magnitude) \(T.isSigned) \(String(n, radix: 2)) \(T("11", radix: 2)!) \(T(clamping: 999)) \(n.bigEndian) \(T.Magnitude.max) \(Double(n) / 2) \(n.words.count) \(T.bitWidth)"
    }
    print(k(Int8(2)))
}

do {
    func k<T: SignedNumeric & Comparable>(_ n: T) -> T { abs(n) * -1 + T(exactly: 2)! }
    func m<T: SignedInteger>(_ n: T) -> T { var n = n; n.negate(); return abs(n) + n.signum() }
    func u<T: Numeric>(_ n: T) -> T.Magnitude { n.magnitude * 2 }
    print(k(1.5), m(3), u(-2))
}

do {
    func k<T: FloatingPoint>(_ n: T) -> T {
        var x = n
        x.round(.down)
        x /= 2
        return sqrt(x) + floor(n) + T(3) + .pi + (n.isNaN ? 0 : 1) + T.leastNormalMagnitude + abs(-n)
    }
    print(k(4.5))
}

do {
    func k<C: RangeReplaceableCollection>(_ c: C) -> C {
        var r = C(c.reversed())
        r += c
        r.insert(contentsOf: c.prefix(1), at: r.startIndex)
        r.removeFirst()
        return r + C(repeating: c.first!, count: 1)
    }
    print(k("ab"), k([1]), k(Data([1])), k("ab".unicodeScalars), k([1,2][...]))
}

do {
    func k<C: Collection>(_ c: C) -> [C.SubSequence] where C.Index == Int, C.Element: Equatable {
        [c[c.startIndex..<c.count - 1], c[1...], c.drop { $0 == c[0] }]
    }
    print(k([1,2]), k(0..<3))
}

do {
    func k<S: Sequence>(_ s: S) -> [String] where S.Element: CustomStringConvertible & Hashable {
        Array(Set(s)).map(\.description)
    }
    print(k([1]), k("a"), k([[1]]), k([1...2]), k(["a"[...]]), k([true]), k([UnicodeScalar(97)]), k([Set([1])]))
    print(k([[1: 1]]))
}

do {
    func k<R: RangeExpression>(_ r: R) -> Range<Int> where R.Bound == Int { r.relative(to: [1,2,3]) }
    func e<R: RangeExpression & Sequence>(_ r: R) -> Bool where R.Bound == R.Element {
        r.first { _ in true }.map { r ~= $0 }!
    }
    print(k(1...), k(..<2), k(...1), k(0...1), e(1...), e(1..<2))
}

do {
    struct LS: LazySequenceProtocol { func makeIterator() -> Array<Int>.Iterator { [1].makeIterator() } }
    print(type(of: LS().map { $0 }), Array(LS().filter { $0 > 0 }))
}

do {
    struct TS: TextOutputStream { var parts: [String] = []; mutating func write(_ s: String) { parts.append(s) } }
    var t = TS()
    print("a", 1, to: &t)
    print(t.parts)
}
