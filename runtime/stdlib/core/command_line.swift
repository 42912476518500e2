// command_line.swift: the script's arguments.

@_runtime("apus_argument_count") func _argumentCount() -> Int
@_runtime("apus_argument_string") func _argument(_ index: Int) -> String

enum CommandLine {
    static var arguments: [String] = _allArguments()
    static var argc: Int32 { return Int32(_word: _argumentCount()) }

    @_cold static func _allArguments() -> [String] {
        var all: [String] = []
        while all.count < _argumentCount() { all.append(_argument(all.count)) }
        return all
    }
}

@_runtime("apus_clock_nanoseconds") func _nanoseconds(isMonotonic: Bool) -> Int
