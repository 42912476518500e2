// interpolation.swift: interpolations with labels or several arguments, and those that a script adds. A plain one
// needs none of this.

struct DefaultStringInterpolation: TextOutputStream, CustomStringConvertible {
    var _text = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    var description: String { return _text }
    mutating func write(_ string: String) { _text += string }
    mutating func appendLiteral(_ literal: String) { _text += literal }
    mutating func appendInterpolation<T>(_ value: T) { _write(value, to: &_text) }

    mutating func appendInterpolation<T, S: StringProtocol>(_ value: T?, default text: @autoclosure () -> S) {
        if let value { _write(value, to: &_text) } else { _write(text(), to: &_text) }
    }
}

extension String {
    typealias StringInterpolation = DefaultStringInterpolation

    init(stringInterpolation: DefaultStringInterpolation) { self = stringInterpolation._text }
}

func _interpolate(_ append: (inout DefaultStringInterpolation) throws -> Void) rethrows -> String {
    var interpolation = DefaultStringInterpolation(literalCapacity: 0, interpolationCount: 1)
    try append(&interpolation)
    return interpolation._text
}
