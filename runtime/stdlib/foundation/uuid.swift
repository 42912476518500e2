// uuid.swift: random identifiers.
// Loaded for: UUID

struct UUID: Hashable, Comparable, CustomStringConvertible {
    let uuidString: String

    /// The fixed digits and bits mark it as version 4.
    init() {
        let (high, low): (UInt64, UInt64) = (_random(), _random())
        uuidString = String(
            format: "%08X-%04hX-4%03X-%04X-%012lX", high >> 32, high >> 16, high & 0xFFF, 0x8000 | low >> 50,
            low & 0xFFFF_FFFF_FFFF)
    }

    init?(uuidString text: String) {
        let groups: [Substring] = text.split(separator: "-", omittingEmptySubsequences: false)
        if groups.map(\.count) != [8, 4, 4, 4, 12] || !groups.joined().allSatisfy(\.isHexDigit) { return nil }
        uuidString = text.uppercased()
    }

    var description: String { return uuidString }
    static func < (lhs: UUID, rhs: UUID) -> Bool { return lhs.uuidString < rhs.uuidString }
}
