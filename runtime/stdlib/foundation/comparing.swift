// comparing.swift: comparing and searching text with options, such as to ignore case.

@_runtime("apus_text_normalize") func _normalize(_ text: String, isComposed: Bool) -> String

enum ComparisonResult: Int {
    case orderedAscending = -1
    case orderedSame = 0
    case orderedDescending = 1

    init(_order order: Int) { self = order < 0 ? .orderedAscending : order > 0 ? .orderedDescending : .orderedSame }
}

/// Every locale has the rules of English.
struct Locale: Hashable {
    let identifier: String

    static var current: Locale { return Locale(identifier: "en_001") }

    init(identifier: String) {
        if !["en", "en_001", "en_US", "en-US", "en_US_POSIX", "en_GB"].contains(identifier) {
            _fatal("A locale that is not English is not supported: " + identifier)
        }
        self.identifier = identifier
    }
}

extension String {
    struct CompareOptions: OptionSet {
        let rawValue: UInt

        init(rawValue: UInt) { self.rawValue = rawValue }
        static var caseInsensitive: CompareOptions { return CompareOptions(rawValue: 1) }
        static var literal: CompareOptions { return CompareOptions(rawValue: 2) }
        static var backwards: CompareOptions { return CompareOptions(rawValue: 4) }
        static var anchored: CompareOptions { return CompareOptions(rawValue: 8) }
        static var numeric: CompareOptions { return CompareOptions(rawValue: 64) }
        static var diacriticInsensitive: CompareOptions { return CompareOptions(rawValue: 128) }
    }
}

extension Substring {
    func _foldedMatch(_ needle: String, _ options: String.CompareOptions) -> Range<String.Index>? {
        let isBackwards: Bool = options.contains(.backwards)
        let fold: (Character) -> String = { (character: Character) -> String in
            character.description.folding(options: options, locale: nil)
        }
        let wanted: [String] = needle.map(fold)
        let text: Substring = !options.contains(.anchored) ? self : isBackwards ? suffix(wanted.count) : prefix(wanted.count)
        let folded: LazyMapSequence<Substring, String> = text.lazy.map(fold)
        if !isBackwards { return folded.firstRange(of: wanted) }
        guard let match = folded.reversed().firstRange(of: wanted.reversed()) else { return nil }
        return match.upperBound.base..<match.lowerBound.base
    }

    /// Runs of digits are compared by their values.
    func _numericOrder(_ other: Substring) -> Int {
        var (left, right): (Substring, Substring) = (self, other)
        while let a = left.first, let b = right.first {
            let order: Int = a.isWholeNumber && b.isWholeNumber ? left._takeNumber()._valueOrder(right._takeNumber()) : left.removeFirst().description._order(right.removeFirst().description)
            if order != 0 { return order }
        }
        return left._order(right)
    }

    mutating func _takeNumber() -> Substring {
        let digits: Substring = prefix { (character: Character) -> Bool in character.isWholeNumber }
        self = suffix(from: digits.endIndex)
        return digits.drop { (character: Character) -> Bool in character == "0" }
    }

    func _valueOrder(_ other: Substring) -> Int { return count != other.count ? count - other.count : _order(other) }
}

extension StringProtocol {
    var precomposedStringWithCanonicalMapping: String { return _normalize(_string, isComposed: true) }
    var decomposedStringWithCanonicalMapping: String { return _normalize(_string, isComposed: false) }
    var localizedLowercase: String { return lowercased() }
    var localizedUppercase: String { return uppercased() }
    var localizedCapitalized: String { return capitalized }
    func lowercased(with locale: Locale?) -> String { return lowercased() }
    func uppercased(with locale: Locale?) -> String { return uppercased() }
    func capitalized(with locale: Locale?) -> String { return capitalized }

    func folding(options: String.CompareOptions = [], locale: Locale?) -> String {
        var text: String = options.contains(.caseInsensitive) ? lowercased() : _string
        if !options.contains(.diacriticInsensitive) || text._isPlain { return text }
        text = text.decomposedStringWithCanonicalMapping
        text.unicodeScalars.removeAll { (scalar: Unicode.Scalar) -> Bool in scalar._has(.mark) && scalar._has(.diacritic) }
        return text.precomposedStringWithCanonicalMapping
    }

    @_disfavoredOverload func range<S: StringProtocol>(
        of needle: S, options: String.CompareOptions = [], range: Range<String.Index>? = nil, locale: Locale? = nil
    ) -> Range<String.Index>? {
        let text: Substring = self[range ?? startIndex..<endIndex]
        if needle.isEmpty { return nil }
        if !options.isSubset(of: [.literal, .backwards]) { return text._foldedMatch(needle._string, options) }
        if !options.contains(.backwards) { return text.range(of: needle) }
        return _range(_findLast(_base, text._start, text._end, needle._string))
    }

    func rangeOfCharacter(
        from set: CharacterSet, options: String.CompareOptions = [], range: Range<String.Index>? = nil
    ) -> Range<String.Index>? {
        let scalars: String.UnicodeScalarView = self[range ?? startIndex..<endIndex].unicodeScalars
        let isBackwards: Bool = options.contains(.backwards)
        guard let start = isBackwards ? scalars.lastIndex(where: set.contains) : scalars.firstIndex(where: set.contains) else { return nil }
        return start..<scalars.index(after: start)
    }

    func localizedCaseInsensitiveContains<S: StringProtocol>(_ other: S) -> Bool {
        return !range(of: other, options: .caseInsensitive)._isNil
    }

    func localizedStandardContains<S: StringProtocol>(_ other: S) -> Bool {
        return !range(of: other, options: [.caseInsensitive, .diacriticInsensitive])._isNil
    }

    func compare<S: StringProtocol>(
        _ other: S, options: String.CompareOptions = [], range: Range<String.Index>? = nil, locale: Locale? = nil
    ) -> ComparisonResult {
        let left: Substring = self[range ?? startIndex..<endIndex].folding(options: options, locale: nil)._whole
        let right: Substring = other.folding(options: options, locale: nil)._whole
        return ComparisonResult(_order: options.contains(.numeric) ? left._numericOrder(right) : left._order(right))
    }

    func caseInsensitiveCompare<S: StringProtocol>(_ other: S) -> ComparisonResult {
        return compare(other, options: .caseInsensitive)
    }

    /// Letters decide first, then their accents.
    func _collated<S: StringProtocol>(_ other: S, _ options: String.CompareOptions) -> ComparisonResult {
        let order: ComparisonResult = compare(other, options: options.union([.caseInsensitive, .diacriticInsensitive]))
        return order != .orderedSame ? order : compare(other, options: options.union(.caseInsensitive))
    }

    func localizedCaseInsensitiveCompare<S: StringProtocol>(_ other: S) -> ComparisonResult { return _collated(other, []) }

    // Small letters come before capitals, the reverse of their codes.

    func localizedCompare<S: StringProtocol>(_ other: S) -> ComparisonResult {
        let order: ComparisonResult = _collated(other, [])
        return order != .orderedSame ? order : other.compare(self)
    }

    func localizedStandardCompare<S: StringProtocol>(_ other: S) -> ComparisonResult {
        let order: ComparisonResult = _collated(other, .numeric)
        return order != .orderedSame ? order : other.compare(self)
    }
}
