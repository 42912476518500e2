// format.swift: `String(format:)`.

/// One value, ready for whichever conversion the format names.
struct _FormatArgument {
    let word: Int
    let real: Double
    let text: String
}

protocol CVarArg {
    var _argument: _FormatArgument { get }
}

extension CVarArg where Self: BinaryInteger {
    var _argument: _FormatArgument { return _FormatArgument(word: _word, real: 0.0, text: "") }
}

extension CVarArg where Self: BinaryFloatingPoint {
    var _argument: _FormatArgument { return _FormatArgument(word: 0, real: _double, text: "") }
}

extension Int: CVarArg {}
extension Int8: CVarArg {}
extension Int16: CVarArg {}
extension Int32: CVarArg {}
extension Int64: CVarArg {}
extension UInt: CVarArg {}
extension UInt8: CVarArg {}
extension UInt16: CVarArg {}
extension UInt32: CVarArg {}
extension UInt64: CVarArg {}
extension Double: CVarArg {}
extension Float: CVarArg {}

extension Bool: CVarArg {
    var _argument: _FormatArgument { return _word._argument }
}

extension _CString: CVarArg {
    var _argument: _FormatArgument { return _text._argument }
}

@_runtime("apus_format") func _format(_ format: String, arguments: _Buffer<_FormatArgument>) -> String

extension String: CVarArg {
    var _argument: _FormatArgument { return _FormatArgument(word: 0, real: 0.0, text: self) }

    init(format: String, _ arguments: any CVarArg...) { self.init(format: format, arguments: arguments) }

    @inline(never) init(format: String, arguments: [any CVarArg]) {
        var values: [_FormatArgument] = Array<_FormatArgument>(_capacity: arguments.count)
        for argument in arguments { values.append(argument._argument) }
        self = _format(format, arguments: values._buffer)
    }
}

extension StringProtocol {
    func appendingFormat(_ format: String, _ arguments: any CVarArg...) -> String {
        return _string + String(format: format, arguments: arguments)
    }
}
