// runtime_calls.swift: the C functions behind strings and characters. Offsets count bytes.

@_runtime("apus_string_append") func _append(_ target: inout String, _ suffix: String)
@_runtime("apus_string_append_slice") func _append(_ target: inout String, _ base: String, _ start: Int, _ end: Int)
@_runtime("apus_string_append_int") func _append(_ target: inout String, int value: Int)
@_runtime("apus_string_append_uint") func _append(_ target: inout String, unsigned value: UInt)
@_runtime("apus_string_append_double") func _append(_ target: inout String, double value: Double)
@_runtime("apus_string_append_float") func _append(_ target: inout String, float value: Float)
@_runtime("apus_string_append_scalar") func _append(_ target: inout String, scalar value: UInt32)
@_runtime("apus_string_append_quoted") func _append(_ target: inout String, quoted text: String)
@_runtime("apus_string_append_character") func _append(_ target: inout String, character: Character)

@_runtime("apus_string_concatenate") func _concatenate(_ prefix: __owned String, _ suffix: String) -> String
@_runtime("apus_string_slice") func _copy(_ base: String, _ start: Int, _ end: Int) -> String
@_runtime("apus_string_replace") func _replace(_ target: inout String, _ start: Int, _ end: Int, _ new: String)
@_runtime("apus_string_repeat") func _repeat(_ piece: String, _ count: Int) -> String
@_runtime("apus_string_from_buffer") func _decode(_ bytes: _Buffer<UInt8>) -> String
@_runtime("apus_string_from_characters") func _join(_ characters: _Buffer<Character>) -> String
@_runtime("apus_text_characters")
func _fill(_ characters: __owned _Buffer<Character>, _ base: String, _ start: Int, _ end: Int) -> _Buffer<Character>
@_runtime("apus_text_split") func _splitText(
    _ pieces: __owned _Buffer<Substring>, _ base: String, _ start: Int, _ end: Int, _ separator: String,
    _ maxSplits: Int, _ omitsEmpty: Bool
) -> _Buffer<Substring>
@_runtime("apus_format_radix")
func _format(_ magnitude: UInt64, _ isNegative: Bool, _ radix: Int, _ isUppercase: Bool) -> String

@_runtime("apus_string_equal") @_pure func _areEqual(_ a: String, _ b: String) -> Bool
@_runtime("apus_string_less") @_pure func _isLess(_ a: String, _ b: String) -> Bool
@_runtime("apus_text_compare") @_pure
func _compare(_ a: String, _ aStart: Int, _ aEnd: Int, _ b: String, _ bStart: Int, _ bEnd: Int) -> Int
@_runtime("apus_text_digest") @_pure func _digest(_ base: String, _ start: Int, _ end: Int) -> (Int, Int)
@_runtime("apus_sort_characters") func _sortCharacters(_ elements: inout _Buffer<Character>)
@_runtime("apus_sort_strings") func _sortStrings(_ elements: inout _Buffer<String>)

/// These give the bounds of a match, which starts at -1 if there is none.
@_runtime("apus_text_find") @_pure func _find(_ base: String, _ start: Int, _ end: Int, _ needle: String) -> (Int, Int)
@_runtime("apus_text_find_last") @_pure
func _findLast(_ base: String, _ start: Int, _ end: Int, _ needle: String) -> (Int, Int)
@_runtime("apus_text_has_prefix") @_pure func _hasPrefix(_ base: String, _ start: Int, _ end: Int, _ prefix: String) -> Bool
@_runtime("apus_text_has_suffix") @_pure func _hasSuffix(_ base: String, _ start: Int, _ end: Int, _ suffix: String) -> Bool
@_runtime("apus_text_change_case") func _changeCase(_ base: String, _ start: Int, _ end: Int, _ toUpper: Bool) -> String

/// These give what they read and the offset on its other side.
@_runtime("apus_character_after") @_pure @_cold
func _character(_ base: String, after: Int, _ end: Int) -> (Character, Int)
@_runtime("apus_character_before") @_pure @_cold
func _character(_ base: String, before: Int, _ start: Int) -> (Character, Int)
@_runtime("apus_scalar_after") @_pure @_cold
func _scalar(_ base: String, after: Int) -> (Unicode.Scalar, Int)
@_runtime("apus_character_count") @_pure @_cold
func _characterCount(_ base: String, _ start: Int, _ end: Int) -> Int
@_runtime("apus_character_skip") @_pure @_cold
func _skipCharacters(_ base: String, _ start: Int, _ end: Int, _ from: Int, _ count: Int) -> Int

@_runtime("apus_character_text") func _characterText(_ character: Character) -> String
@_runtime("apus_character_less") @_pure @_cold
func _isLess(character a: Character, _ b: Character) -> Bool
@_runtime("apus_character_first_scalar") @_pure func _firstScalar(of character: Character) -> UInt32
@_runtime("apus_scalar_has") @_pure @_cold
func _scalar(_ value: UInt32, has property: Int) -> Bool
@_runtime("apus_scalar_whole_number") @_pure func _wholeNumber(ofScalar value: UInt32) -> Int
