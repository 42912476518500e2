// integers.swift: the ten integer types, and the instructions behind their operations.

@_native protocol _NativeInteger: _NativeNumber, FixedWidthInteger {}

extension _NativeInteger {
    @_intrinsic("convert") var _word: Int { get }
    @_intrinsic("count_ones") var nonzeroBitCount: Int { get }
    @_intrinsic("leading_zeros") var leadingZeroBitCount: Int { get }
    @_intrinsic("trailing_zeros") var trailingZeroBitCount: Int { get }

    @_intrinsic("remainder") static func % (lhs: Self, rhs: Self) -> Self
    @_intrinsic("and") static func & (lhs: Self, rhs: Self) -> Self
    @_intrinsic("or") static func | (lhs: Self, rhs: Self) -> Self
    @_intrinsic("xor") static func ^ (lhs: Self, rhs: Self) -> Self
    @_intrinsic("wrapping_add") static func &+ (lhs: Self, rhs: Self) -> Self
    @_intrinsic("wrapping_subtract") static func &- (lhs: Self, rhs: Self) -> Self
    @_intrinsic("wrapping_multiply") static func &* (lhs: Self, rhs: Self) -> Self
    @_intrinsic("remainder") static func %= (lhs: inout Self, rhs: Self)
    @_intrinsic("and") static func &= (lhs: inout Self, rhs: Self)
    @_intrinsic("or") static func |= (lhs: inout Self, rhs: Self)
    @_intrinsic("xor") static func ^= (lhs: inout Self, rhs: Self)
    @_intrinsic("wrapping_add") static func &+= (lhs: inout Self, rhs: Self)
    @_intrinsic("wrapping_subtract") static func &-= (lhs: inout Self, rhs: Self)
    @_intrinsic("wrapping_multiply") static func &*= (lhs: inout Self, rhs: Self)
    @_intrinsic("not") static prefix func ~ (operand: Self) -> Self

    @_intrinsic("shift_left") func _shiftedLeft(_ amount: Int) -> Self
    @_intrinsic("shift_right") func _shiftedRight(_ amount: Int) -> Self
    @_intrinsic("add_overflows") func _addOverflows(_ other: Self) -> Bool
    @_intrinsic("subtract_overflows") func _subtractOverflows(_ other: Self) -> Bool
    @_intrinsic("multiply_overflows") func _multiplyOverflows(_ other: Self) -> Bool
    @_intrinsic("multiply_high") func _multipliedHigh(by other: Self) -> Self
    /// For a sum that is known to fit.
    @_intrinsic("unchecked_add") func _plus(_ other: Self) -> Self

    @_transparent var _successor: Self { return _plus(Self(_word: 1)) }

    /// The distance fits an unsigned word. No script could outlast `Int.max` steps.
    @inline(__always) static func _count(of stride: _StrideIterator<Self>) -> Int {
        if stride.bounded(stride.start)._isNil { return 0 }
        let sign: Int = stride.stride._word._shiftedRight(63)
        let distance: Int = ((stride.end._word &- stride.start._word) ^ sign) &- sign
        let length: UInt = UInt(_word: (stride.stride._word ^ sign) &- sign)
        let steps: UInt = UInt(_word: distance &- (!stride.includesEnd)._word) / length
        return Swift.min(steps, 0x7FFF_FFFF_FFFF_FFFE)._word &+ 1
    }

    @inline(__always) static func _value(of stride: _StrideIterator<Self>) -> Self? {
        if stride.steps >= stride.count { return nil }
        return Self(_word: stride.start._word &+ stride.steps &* stride.stride._word)
    }
}

@_native protocol _NativeSignedInteger: _NativeInteger, _NativeSignedNumber, SignedInteger {}

extension _NativeSignedInteger {
    @_transparent static var isSigned: Bool { return true }
    var magnitude: Magnitude { return Magnitude(_word: _word < 0 ? 0 &- _word : _word) }
}

@_native protocol _NativeUnsignedInteger: _NativeInteger, UnsignedInteger {}

extension _NativeUnsignedInteger {
    @_transparent static var isSigned: Bool { return false }
    @_transparent static var min: Self { return Self(_word: 0) }
    @_transparent static var max: Self { return Self(_word: -1) }
    @_transparent var magnitude: Self { return self }
}

@_runtime("apus_sort_ints") func _sortInts(_ elements: inout _Buffer<Int>)

@_builtin("int64") struct Int: _NativeSignedInteger {
    typealias Magnitude = UInt
    typealias Stride = Int
    typealias IntegerLiteralType = Int
    @_transparent static var bitWidth: Int { return 64 }
    @_transparent static var min: Int { return -9_223_372_036_854_775_808 }
    @_transparent static var max: Int { return 9_223_372_036_854_775_807 }
    @_intrinsic("convert") init(bitPattern: UInt)

    static func _sort(_ elements: inout _Buffer<Int>) {
        elements.makeUnique()
        _sortInts(&elements)
    }
}

@_builtin("uint64") struct UInt: _NativeUnsignedInteger {
    typealias Magnitude = UInt
    typealias Stride = Int
    typealias IntegerLiteralType = UInt
    @_transparent static var bitWidth: Int { return 64 }
    @_intrinsic("convert") init(bitPattern: Int)
}

@_builtin("int8") struct Int8: _NativeSignedInteger {
    typealias Magnitude = UInt8
    typealias Stride = Int
    typealias IntegerLiteralType = Int8
    @_transparent static var bitWidth: Int { return 8 }
    @_transparent static var min: Int8 { return -128 }
    @_transparent static var max: Int8 { return 127 }
    @_intrinsic("convert") init(bitPattern: UInt8)
}

@_builtin("uint8") struct UInt8: _NativeUnsignedInteger {
    typealias Magnitude = UInt8
    typealias Stride = Int
    typealias IntegerLiteralType = UInt8
    @_transparent static var bitWidth: Int { return 8 }
    @_intrinsic("convert") init(bitPattern: Int8)
}

@_builtin("int16") struct Int16: _NativeSignedInteger {
    typealias Magnitude = UInt16
    typealias Stride = Int
    typealias IntegerLiteralType = Int16
    @_transparent static var bitWidth: Int { return 16 }
    @_transparent static var min: Int16 { return -32_768 }
    @_transparent static var max: Int16 { return 32_767 }
    @_intrinsic("convert") init(bitPattern: UInt16)
}

@_builtin("uint16") struct UInt16: _NativeUnsignedInteger {
    typealias Magnitude = UInt16
    typealias Stride = Int
    typealias IntegerLiteralType = UInt16
    @_transparent static var bitWidth: Int { return 16 }
    @_intrinsic("convert") init(bitPattern: Int16)
}

@_builtin("int32") struct Int32: _NativeSignedInteger {
    typealias Magnitude = UInt32
    typealias Stride = Int
    typealias IntegerLiteralType = Int32
    @_transparent static var bitWidth: Int { return 32 }
    @_transparent static var min: Int32 { return -2_147_483_648 }
    @_transparent static var max: Int32 { return 2_147_483_647 }
    @_intrinsic("convert") init(bitPattern: UInt32)
}

@_builtin("uint32") struct UInt32: _NativeUnsignedInteger {
    typealias Magnitude = UInt32
    typealias Stride = Int
    typealias IntegerLiteralType = UInt32
    @_transparent static var bitWidth: Int { return 32 }
    @_intrinsic("convert") init(bitPattern: Int32)
}

@_builtin("int64") struct Int64: _NativeSignedInteger {
    typealias Magnitude = UInt64
    typealias Stride = Int
    typealias IntegerLiteralType = Int64
    @_transparent static var bitWidth: Int { return 64 }
    @_transparent static var min: Int64 { return -9_223_372_036_854_775_808 }
    @_transparent static var max: Int64 { return 9_223_372_036_854_775_807 }
    @_intrinsic("convert") init(bitPattern: UInt64)
}

@_builtin("uint64") struct UInt64: _NativeUnsignedInteger {
    typealias Magnitude = UInt64
    typealias Stride = Int
    typealias IntegerLiteralType = UInt64
    @_transparent static var bitWidth: Int { return 64 }
    @_intrinsic("convert") init(bitPattern: Int64)
}
