// bool.swift: truth values.

@_builtin("bool") struct Bool: Hashable, ExpressibleByBooleanLiteral, _BuiltinBooleanLiteral,
    LosslessStringConvertible
{
    typealias BooleanLiteralType = Bool

    init() { self = false }
    init(_ value: Bool) { self = value }
    @_transparent init(_bool: Bool) { self = _bool }
    @_transparent init(booleanLiteral value: Bool) { self = value }

    init?(_ description: String) {
        if description != "true" && description != "false" { return nil }
        self = description == "true"
    }

    var description: String { return self ? "true" : "false" }
    func hash(into hasher: inout Hasher) { hasher._mix(_word) }
    mutating func toggle() { self = !self }

    @_intrinsic("convert") var _word: Int { get }
    /// Both sides are evaluated, which saves a branch.
    @_intrinsic("and") func _and(_ other: Bool) -> Bool
    @_intrinsic("or") func _or(_ other: Bool) -> Bool

    @_intrinsic("not") static prefix func ! (operand: Bool) -> Bool
    @_intrinsic("equal") static func == (lhs: Bool, rhs: Bool) -> Bool
    @_intrinsic("not_equal") static func != (lhs: Bool, rhs: Bool) -> Bool

    @_transparent static func && (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
        if lhs { return try rhs() }
        return false
    }

    @_transparent static func || (lhs: Bool, rhs: @autoclosure () throws -> Bool) rethrows -> Bool {
        if lhs { return true }
        return try rhs()
    }
}
