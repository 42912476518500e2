// time.swift: moments and the intervals between them, for timing.

typealias TimeInterval = Double
typealias CFAbsoluteTime = Double
typealias NSDate = Date

func CFAbsoluteTimeGetCurrent() -> Double { return Date.timeIntervalSinceReferenceDate }
var NSEC_PER_SEC: UInt64 { return 1_000_000_000 }
var NSEC_PER_MSEC: UInt64 { return 1_000_000 }

@_runtime("apus_format_date") func _formatDate(_ secondsSince1970: Double) -> String

struct Date: Strideable, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    typealias Stride = Double
    let timeIntervalSinceReferenceDate: Double

    /// The reference date is the start of 2001.
    static var timeIntervalBetween1970AndReferenceDate: Double { return 978_307_200.0 }
    static var timeIntervalSinceReferenceDate: Double { return Date().timeIntervalSinceReferenceDate }
    static var now: Date { return Date() }
    static var distantPast: Date { return Date(timeIntervalSinceReferenceDate: -63_114_076_800.0) }
    static var distantFuture: Date { return Date(timeIntervalSinceReferenceDate: 63_113_904_000.0) }

    init() { self.init(timeIntervalSince1970: Double(_nanoseconds(isMonotonic: false)) / 1e9) }
    init(timeIntervalSinceReferenceDate seconds: Double) { timeIntervalSinceReferenceDate = seconds }
    init(timeIntervalSinceNow seconds: Double) { self = Date().addingTimeInterval(seconds) }
    init(timeInterval seconds: Double, since date: Date) { self = date.addingTimeInterval(seconds) }

    init(timeIntervalSince1970 seconds: Double) {
        timeIntervalSinceReferenceDate = seconds - Date.timeIntervalBetween1970AndReferenceDate
    }

    var timeIntervalSinceNow: Double { return timeIntervalSince(Date()) }
    var description: String { return _formatDate(timeIntervalSince1970) }
    var debugDescription: String { return description }

    var timeIntervalSince1970: Double {
        return timeIntervalSinceReferenceDate + Date.timeIntervalBetween1970AndReferenceDate
    }

    func timeIntervalSince(_ date: Date) -> Double {
        return timeIntervalSinceReferenceDate - date.timeIntervalSinceReferenceDate
    }

    func addingTimeInterval(_ seconds: Double) -> Date {
        return Date(timeIntervalSinceReferenceDate: timeIntervalSinceReferenceDate + seconds)
    }

    mutating func addTimeInterval(_ seconds: Double) { self = addingTimeInterval(seconds) }
    func distance(to other: Date) -> Double { return other.timeIntervalSince(self) }
    func advanced(by seconds: Double) -> Date { return addingTimeInterval(seconds) }

    func compare(_ other: Date) -> ComparisonResult { return ComparisonResult(_order: (self > other)._word - (self < other)._word) }

    static func += (lhs: inout Date, rhs: Double) { lhs = lhs + rhs }
    static func -= (lhs: inout Date, rhs: Double) { lhs = lhs - rhs }
    static func < (lhs: Date, rhs: Date) -> Bool { return lhs.timeIntervalSince(rhs) < 0.0 }
    static func + (lhs: Date, rhs: Double) -> Date { return lhs.addingTimeInterval(rhs) }
    static func - (lhs: Date, rhs: Double) -> Date { return lhs.addingTimeInterval(-rhs) }
}

struct DispatchTime: Comparable {
    let uptimeNanoseconds: UInt64

    init(uptimeNanoseconds: UInt64) { self.uptimeNanoseconds = uptimeNanoseconds }
    var rawValue: UInt64 { return uptimeNanoseconds }

    static func now() -> DispatchTime {
        return DispatchTime(uptimeNanoseconds: UInt64(_word: _nanoseconds(isMonotonic: true)))
    }

    static func < (lhs: DispatchTime, rhs: DispatchTime) -> Bool { return lhs.uptimeNanoseconds < rhs.uptimeNanoseconds }
}

enum Thread {
    static func sleep(forTimeInterval seconds: Double) { _sleep(seconds) }
}
