// streamable.swift: values that write themselves to a stream.
// Loaded for: TextOutputStreamable

/// Printing finds `write(to:)` by way of `description`.
protocol TextOutputStreamable: CustomStringConvertible {
    func write<Target: TextOutputStream>(to target: inout Target)
}

extension TextOutputStreamable {
    var description: String {
        var text: String = ""
        write(to: &text)
        return text
    }
}
