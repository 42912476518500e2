// random.swift: random numbers. A script's own generator is consumed as Swift consumes it, so a seeded one gives
// the same values.

protocol RandomNumberGenerator {
    mutating func next() -> UInt64
}

@_runtime("apus_random") func _random() -> UInt64

struct SystemRandomNumberGenerator: RandomNumberGenerator {
    init() {}
    mutating func next() -> UInt64 { return _random() }
}

extension RandomNumberGenerator {
    mutating func _next<T: BinaryInteger>(as type: T.Type) -> T {
        let bits: UInt64 = next()
        return T(_word: bits._word)
    }

    @_disfavoredOverload mutating func next<T: FixedWidthInteger & UnsignedInteger>() -> T { return _next(as: T.self) }

    /// Scales by a full-width product, and draws again in the few cases that would make that uneven.
    mutating func next<T: FixedWidthInteger & UnsignedInteger>(upperBound: T) -> T {
        _trapIf(upperBound == T.zero, "upperBound cannot be zero.")
        while true {
            let draw: T = _next(as: T.self)
            let low: T = draw &* upperBound
            if low >= upperBound || low >= (T.zero &- upperBound) % upperBound {
                return draw._multipliedHigh(by: upperBound)
            }
        }
    }
}

extension FixedWidthInteger {
    static func random<G: RandomNumberGenerator>(in range: Range<Self>, using generator: inout G) -> Self {
        _trapIf(range.isEmpty, "Can't get random value with an empty range")
        let span: Magnitude = Magnitude(_word: (range.upperBound &- range.lowerBound)._word)
        return range.lowerBound &+ Self(_word: generator.next(upperBound: span)._word)
    }

    static func random<G: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout G) -> Self {
        let span: Magnitude = Magnitude(_word: (range.upperBound &- range.lowerBound)._word &+ 1)
        if span == Magnitude.zero { return generator._next(as: Self.self) }
        return range.lowerBound &+ Self(_word: generator.next(upperBound: span)._word)
    }

    static func random(in range: Range<Self>) -> Self {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }
}

extension BinaryFloatingPoint where RawSignificand: FixedWidthInteger {
    static var _randomSteps: Int { return Int(1)._shiftedLeft(significandBitCount + 1) }

    static func _between(_ lower: Self, _ upper: Self, step: Int) -> Self {
        let span: Self = upper - lower
        _trapIf(!span.isFinite, "There is no uniform distribution on an infinite range")
        let fraction: Self = Self(_word: step) / Self(_word: _randomSteps)
        return span * fraction + lower
    }

    static func random<G: RandomNumberGenerator>(in range: Range<Self>, using generator: inout G) -> Self {
        _trapIf(range.isEmpty, "Can't get random value with an empty range")
        while true {
            let step: Int = generator._next(as: Int.self) & (_randomSteps - 1)
            let value: Self = _between(range.lowerBound, range.upperBound, step: step)
            if value != range.upperBound { return value }
        }
    }

    static func random<G: RandomNumberGenerator>(in range: ClosedRange<Self>, using generator: inout G) -> Self {
        let bound: RawSignificand = RawSignificand(_word: _randomSteps + 1)
        let step: Int = generator.next(upperBound: bound)._word
        return step == _randomSteps ? range.upperBound : _between(range.lowerBound, range.upperBound, step: step)
    }

    static func random(in range: Range<Self>) -> Self {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }

    static func random(in range: ClosedRange<Self>) -> Self {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return random(in: range, using: &generator)
    }
}

extension Bool {
    static func random<G: RandomNumberGenerator>(using generator: inout G) -> Bool {
        return generator._next(as: Int.self) & 0x20000 == 0
    }

    static func random() -> Bool { return _random()._word < 0 }
}

extension Collection {
    func randomElement<G: RandomNumberGenerator>(using generator: inout G) -> Element? {
        if isEmpty { return nil }
        let offset: Int = Int.random(in: 0..<count, using: &generator)
        return self[index(startIndex, offsetBy: offset)]
    }

    func randomElement() -> Element? {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return randomElement(using: &generator)
    }
}

extension MutableCollection where Self: RandomAccessCollection {
    mutating func shuffle<G: RandomNumberGenerator>(using generator: inout G) {
        var remaining: Int = count
        var position: Index = startIndex
        while remaining > 1 {
            let offset: Int = Int.random(in: 0..<remaining, using: &generator)
            swapAt(position, index(position, offsetBy: offset))
            position = index(after: position)
            remaining -= 1
        }
    }

    mutating func shuffle() {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        shuffle(using: &generator)
    }
}

extension Sequence {
    func shuffled<G: RandomNumberGenerator>(using generator: inout G) -> [Element] {
        var result: [Element] = _toArray()
        result.shuffle(using: &generator)
        return result
    }

    func shuffled() -> [Element] {
        var generator: SystemRandomNumberGenerator = SystemRandomNumberGenerator()
        return shuffled(using: &generator)
    }
}
