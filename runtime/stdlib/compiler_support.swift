// compiler_support.swift: what lowering calls for the end of a script, lost errors and implicit conversions.

@_runtime("apus_finish") func _finish()

@_cold func _failForcedTry(_ error: any Error) -> Never {
    _fatal("'try!' expression unexpectedly raised an error: " + String(reflecting: error))
}

@_cold func _failUncaught(_ error: any Error) -> Never {
    _fatal("Error raised at top level: " + String(reflecting: error))
}

func _eraseHashable<H: Hashable>(_ value: H) -> AnyHashable { AnyHashable(value) }

func _convertArray<From, To>(_ array: [From], _ convert: (From) -> To) -> [To] {
    var converted: [To] = []
    converted.reserveCapacity(array.count)
    for element in array { converted.append(convert(element)) }
    return converted
}

func _convertSet<From, To>(_ set: Set<From>, _ convert: (From) -> To) -> Set<To> {
    var converted = Set<To>()
    for element in set { _ = converted.insert(convert(element)) }
    return converted
}

func _convertDictionary<FromKey, FromValue, ToKey, ToValue>(
    _ dictionary: [FromKey: FromValue], _ convertKey: (FromKey) -> ToKey, _ convertValue: (FromValue) -> ToValue
) -> [ToKey: ToValue] {
    var converted = [ToKey: ToValue](minimumCapacity: dictionary.count)
    for (key, value) in dictionary { _ = converted.updateValue(convertValue(value), forKey: convertKey(key)) }
    return converted
}
