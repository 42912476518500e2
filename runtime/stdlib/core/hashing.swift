// hashing.swift: Hashable and its hash function, which has no random seed, so tables iterate alike on every run.

protocol Hashable: Equatable {
    var hashValue: Int { get }
    func hash(into hasher: inout Hasher)
}

extension Hashable {
    var hashValue: Int { return _hash }

    /// What tables use, whatever a type makes of `hashValue`.
    var _hash: Int {
        var hasher: Hasher = Hasher()
        hash(into: &hasher)
        return hasher.finalize()
    }
}

struct Hasher {
    var _state: Int

    @_transparent init() { _state = 0x243F_6A88_85A3_08D3 }

    @_transparent mutating func combine<H: Hashable>(_ value: H) { value.hash(into: &self) }

    /// Folding the two halves of a full product lets every bit of the word reach every bit of the state.
    @_transparent mutating func _mix(_ word: Int) {
        let input: UInt = UInt(bitPattern: _state ^ word)
        let multiplier: UInt = 0x5851_F42D_4C95_7F2D
        _state = Int(bitPattern: (input &* multiplier) ^ input._multipliedHigh(by: multiplier))
    }

    /// Tables use the upper bits, in which this spreads what regularity is left.
    @_transparent func finalize() -> Int { return _state &* 0x2545_F491_4F6C_DD1D }
}

protocol _HashableBox {
    var base: Any { get }
    func isEqual(to other: Any) -> Bool
    func hash(into hasher: inout Hasher)
}

struct _ConcreteHashableBox<Base: Hashable>: _HashableBox {
    let value: Base

    var base: Any { return value }
    func hash(into hasher: inout Hasher) { value.hash(into: &hasher) }

    func isEqual(to other: Any) -> Bool {
        guard let same = other as? Base else { return false }
        return value == same
    }
}

/// A number apart from its type, because an AnyHashable equals any other that holds the same number.
enum _NumberKey: Hashable {
    case integer(word: Int, isNegative: Bool)
    case other(Double)

    init<T: BinaryInteger>(integer: T) { self = .integer(word: integer._word, isNegative: integer._isNegative) }

    init(real: Double) {
        if let signed = Int(exactly: real) {
            self.init(integer: signed)
        } else if let unsigned = UInt(exactly: real) {
            self.init(integer: unsigned)
        } else {
            self = .other(real)
        }
    }

    init?<H>(_ value: H) {
        if let integer = value as? any BinaryInteger {
            self.init(integer: integer)
        } else if let real = value as? any BinaryFloatingPoint {
            self.init(real: real._double)
        } else {
            return nil
        }
    }
}

struct AnyHashable: Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    let _box: any _HashableBox
    let _number: _NumberKey?

    init<H: Hashable>(_ base: H) {
        if H.self == AnyHashable.self {
            let same: AnyHashable = base as! AnyHashable
            _box = same._box
            _number = same._number
        } else {
            _box = _ConcreteHashableBox<H>(value: base)
            _number = _NumberKey(base)
        }
    }

    var base: Any { return _box.base }
    var description: String { return String(describing: base) }
    var debugDescription: String { return "AnyHashable(\(String(reflecting: base)))" }

    func hash(into hasher: inout Hasher) {
        if let number = _number { number.hash(into: &hasher) } else { _box.hash(into: &hasher) }
    }

    static func == (lhs: AnyHashable, rhs: AnyHashable) -> Bool {
        if let number = lhs._number { return number == rhs._number }
        return lhs._box.isEqual(to: rhs.base)
    }
}
