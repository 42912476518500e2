// duration.swift: spans of time, and the clock that measures them.
// Loaded for: Duration ContinuousClock SuspendingClock

/// Exact to the nanosecond.
struct Duration: Hashable, Comparable, AdditiveArithmetic, CustomStringConvertible {
    let _nanoseconds: Int

    static var zero: Duration { return Duration(_nanoseconds: 0) }
    static func nanoseconds<T: BinaryInteger>(_ count: T) -> Duration { return Duration(_nanoseconds: Int(count)) }
    static func microseconds<T: BinaryInteger>(_ count: T) -> Duration { return nanoseconds(count) * 1000 }
    static func milliseconds<T: BinaryInteger>(_ count: T) -> Duration { return nanoseconds(count) * 1_000_000 }
    static func seconds<T: BinaryInteger>(_ count: T) -> Duration { return nanoseconds(count) * 1_000_000_000 }
    @_disfavoredOverload static func milliseconds(_ count: Double) -> Duration { return nanoseconds(Int((count * 1e6).rounded())) }
    @_disfavoredOverload static func seconds(_ count: Double) -> Duration { return milliseconds(count * 1e3) }

    var description: String { return "\(Double(_nanoseconds) / 1e9) seconds" }

    var components: (seconds: Int64, attoseconds: Int64) {
        return (seconds: Int64(_nanoseconds / 1_000_000_000), attoseconds: Int64(_nanoseconds % 1_000_000_000) * 1_000_000_000)
    }

    static func < (lhs: Duration, rhs: Duration) -> Bool { return lhs._nanoseconds < rhs._nanoseconds }
    static func + (lhs: Duration, rhs: Duration) -> Duration { return Duration(_nanoseconds: lhs._nanoseconds + rhs._nanoseconds) }
    static func - (lhs: Duration, rhs: Duration) -> Duration { return Duration(_nanoseconds: lhs._nanoseconds - rhs._nanoseconds) }
    static func * (lhs: Duration, rhs: Int) -> Duration { return Duration(_nanoseconds: lhs._nanoseconds * rhs) }
    static func / (lhs: Duration, rhs: Int) -> Duration { return Duration(_nanoseconds: lhs._nanoseconds / rhs) }
    static func / (lhs: Duration, rhs: Duration) -> Double { return Double(lhs._nanoseconds) / Double(rhs._nanoseconds) }
}

struct ContinuousClock {
    struct Instant: Hashable, Comparable {
        let _elapsed: Duration

        static var now: Instant { return Instant(_elapsed: Duration(_nanoseconds: _nanoseconds(isMonotonic: true))) }
        func duration(to other: Instant) -> Duration { return other - self }
        func advanced(by duration: Duration) -> Instant { return self + duration }
        static func < (lhs: Instant, rhs: Instant) -> Bool { return lhs._elapsed < rhs._elapsed }
        static func - (lhs: Instant, rhs: Instant) -> Duration { return lhs._elapsed - rhs._elapsed }
        static func + (lhs: Instant, rhs: Duration) -> Instant { return Instant(_elapsed: lhs._elapsed + rhs) }
    }

    init() {}
    static var now: Instant { return Instant.now }
    var now: Instant { return Instant.now }

    @discardableResult func measure(_ work: () throws -> Void) rethrows -> Duration {
        let start: Instant = now
        try work()
        return now - start
    }
}

typealias SuspendingClock = ContinuousClock
