// printing.swift: turning any value into text, and standard input and output.

protocol CustomStringConvertible {
    var description: String { get }
}

protocol CustomDebugStringConvertible {
    var debugDescription: String { get }
}

protocol LosslessStringConvertible: CustomStringConvertible {
    init?(_ description: String)
}

protocol TextOutputStream {
    mutating func write(_ string: String)
}

@_runtime("apus_describe") @_reflects func _describe<T>(_ value: T, _ target: inout String, _ isDebug: Bool)
@_runtime("apus_output_string") func _printText(_ text: String)
@_runtime("apus_input_line") func _readLine(_ line: inout String, _ stripsNewline: Bool) -> Bool

@_transparent func _writeText(_ text: String, to target: inout String) { _append(&target, text) }

/// The common types skip reflection. Once `T` is known, only one branch is left.
func _write<T>(_ value: T, to target: inout String) {
    if T.self == String.self {
        _append(&target, value as! String)
    } else if T.self == Int.self {
        _append(&target, int: value as! Int)
    } else if T.self == Double.self {
        _append(&target, double: value as! Double)
    } else if T.self == Character.self {
        _append(&target, character: value as! Character)
    } else {
        _describe(value, &target, false)
    }
}

func _writeDebug<T>(_ value: T, to target: inout String) {
    if T.self == Int.self {
        _append(&target, int: value as! Int)
    } else {
        _describe(value, &target, true)
    }
}

func _printItem<T>(_ value: T) {
    var text: String = ""
    _write(value, to: &text)
    _printText(text)
}

func _line(of items: [Any], _ separator: String, _ terminator: String, isDebug: Bool) -> String {
    var text: String = ""
    for i in items.indices {
        if i > 0 { text += separator }
        _describe(items[i], &text, isDebug)
    }
    text += terminator
    return text
}

/// A stream can tell how the text is cut, so each item has its own separator before it, as in Swift.
func _stream<Target: TextOutputStream>(
    _ items: [Any], _ separator: String, _ terminator: String, isDebug: Bool, to output: inout Target
) {
    for i in items.indices {
        output.write(i > 0 ? separator : "")
        var text: String = ""
        _describe(items[i], &text, isDebug)
        output.write(text)
    }
    output.write(terminator)
}

@_semantics("print") func print(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    _printText(_line(of: items, separator, terminator, isDebug: false))
}

func print<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    _stream(items, separator, terminator, isDebug: false, to: &output)
}

func debugPrint(_ items: Any..., separator: String = " ", terminator: String = "\n") {
    _printText(_line(of: items, separator, terminator, isDebug: true))
}

func debugPrint<Target: TextOutputStream>(
    _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
    _stream(items, separator, terminator, isDebug: true, to: &output)
}

func readLine(strippingNewline: Bool = true) -> String? {
    var line: String = ""
    if _readLine(&line, strippingNewline) { return line }
    return nil
}

extension Sequence {
    /// As arrays and sets print.
    var _listDescription: String {
        var text: String = "["
        var separator: String = ""
        for element in self {
            text += separator
            _writeDebug(element, to: &text)
            separator = ", "
        }
        text += "]"
        return text
    }
}

extension LosslessStringConvertible {
    @_disfavoredOverload func write<Target: TextOutputStream>(to target: inout Target) { target.write(description) }
}
