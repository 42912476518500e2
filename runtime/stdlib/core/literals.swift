// literals.swift: the protocols through which a type accepts literals.

protocol _BuiltinIntegerLiteral {
    /// Keeps the low bits.
    init(_word: Int)
}

protocol _BuiltinFloatLiteral {
    init(_double: Double)
}

protocol _BuiltinBooleanLiteral {
    init(_bool: Bool)
}

protocol _BuiltinTextLiteral {
    init(_text: String)
}

protocol ExpressibleByNilLiteral {
    init(nilLiteral: ())
}

protocol ExpressibleByIntegerLiteral {
    associatedtype IntegerLiteralType: _BuiltinIntegerLiteral
    init(integerLiteral value: IntegerLiteralType)
}

protocol ExpressibleByFloatLiteral {
    associatedtype FloatLiteralType: _BuiltinFloatLiteral
    init(floatLiteral value: FloatLiteralType)
}

protocol ExpressibleByBooleanLiteral {
    associatedtype BooleanLiteralType: _BuiltinBooleanLiteral
    init(booleanLiteral value: BooleanLiteralType)
}

protocol ExpressibleByUnicodeScalarLiteral {
    associatedtype UnicodeScalarLiteralType: _BuiltinTextLiteral = String
    init(unicodeScalarLiteral value: UnicodeScalarLiteralType)
}

protocol ExpressibleByExtendedGraphemeClusterLiteral: ExpressibleByUnicodeScalarLiteral {
    associatedtype ExtendedGraphemeClusterLiteralType: _BuiltinTextLiteral = String
    init(extendedGraphemeClusterLiteral value: ExtendedGraphemeClusterLiteralType)
}

protocol ExpressibleByStringLiteral: ExpressibleByExtendedGraphemeClusterLiteral {
    associatedtype StringLiteralType: _BuiltinTextLiteral
    init(stringLiteral value: StringLiteralType)
}

protocol ExpressibleByStringInterpolation: ExpressibleByStringLiteral {}

extension ExpressibleByExtendedGraphemeClusterLiteral {
    init(unicodeScalarLiteral value: String) {
        self.init(extendedGraphemeClusterLiteral: ExtendedGraphemeClusterLiteralType(_text: value))
    }
}

extension ExpressibleByStringLiteral {
    init(extendedGraphemeClusterLiteral value: String) {
        self.init(stringLiteral: StringLiteralType(_text: value))
    }
}

protocol ExpressibleByArrayLiteral {
    associatedtype ArrayLiteralElement
    init(arrayLiteral elements: ArrayLiteralElement...)
}

protocol ExpressibleByDictionaryLiteral {
    associatedtype Key
    associatedtype Value
    init(dictionaryLiteral elements: (Key, Value)...)
}

typealias IntegerLiteralType = Int
typealias FloatLiteralType = Double
typealias BooleanLiteralType = Bool
typealias StringLiteralType = String
typealias UnicodeScalarType = String
typealias ExtendedGraphemeClusterType = String
