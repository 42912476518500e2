// paths.swift: file paths, as strings and as URLs.

@_runtime("apus_current_directory") func _currentDirectory() -> String

func NSHomeDirectory() -> String { return ProcessInfo.processInfo.environment["HOME"] ?? "/" }

func NSTemporaryDirectory() -> String {
    return (ProcessInfo.processInfo.environment["TMPDIR"] ?? "/tmp")._withoutTrailingSlash + "/"
}

extension String {
    var _withoutTrailingSlash: String {
        var path: String = self
        while path._end > 1 && path.hasSuffix("/") { path.removeLast() }
        return path
    }

    var _expandingTildeInPath: String {
        if self != "~" && !hasPrefix("~/") { return self }
        return (NSHomeDirectory() + _copy(self, 1, _end))._withoutTrailingSlash
    }

    var _lastPathComponent: String {
        let path: String = _withoutTrailingSlash
        return path == "/" ? path : _copy(path, _findLast(path, 0, path._end, "/").0 + 1, path._end)
    }

    var _deletingLastPathComponent: String {
        let path: String = _withoutTrailingSlash
        return _copy(path, 0, _findLast(path, 0, path._end, "/").0 + 1)._withoutTrailingSlash
    }

    var _pathExtension: String {
        let name: String = _lastPathComponent
        let dot: Int = _findLast(name, 0, name._end, ".").0
        return dot <= 0 ? "" : _copy(name, dot + 1, name._end)
    }

    var _deletingPathExtension: String {
        let path: String = _withoutTrailingSlash
        return _pathExtension.isEmpty ? path : _copy(path, 0, path._end - _pathExtension._end - 1)
    }

    var _pathComponents: [String] {
        var components: [String] = hasPrefix("/") ? ["/"] : []
        for component in _whole._pieces(between: "/", Int.max, true) { components.append(component._string) }
        return components
    }

    /// Only an absolute path loses its `..`.
    var _standardizingPath: String {
        let path: String = _expandingTildeInPath
        var kept: [String] = []
        for component in path._pathComponents where component != "." {
            if component != ".." || !path.hasPrefix("/") { kept.append(component) } else if kept.count > 1 { kept.removeLast() }
        }
        return kept.reduce("") { (path: String, component: String) -> String in path._appendingPathComponent(component) }
    }

    func _appendingPathComponent(_ component: String) -> String {
        let separator: String = isEmpty || hasSuffix("/") ? "" : "/"
        return (self + separator + (isEmpty ? component : component.trimmingPrefix("/")._string))._withoutTrailingSlash
    }
}

/// Always a file's.
struct URL: Hashable, CustomStringConvertible {
    let path: String
    let hasDirectoryPath: Bool

    init(fileURLWithPath path: String, isDirectory: Bool = false, relativeTo base: URL? = nil) {
        let start: String = path.hasPrefix("/") ? "" : base?._directory ?? _currentDirectory()
        self.path = start._appendingPathComponent(path)
        hasDirectoryPath = isDirectory || path.hasSuffix("/")
    }

    init(filePath path: String, relativeTo base: URL? = nil) { self.init(fileURLWithPath: path, relativeTo: base) }

    init?(string: String) {
        guard string.hasPrefix("file:///"), let path = string.dropFirst(7).removingPercentEncoding else {
            _fatal("A URL that is not a file's is not supported: " + string)
        }
        self.init(fileURLWithPath: path)
    }

    var _directory: String { return hasDirectoryPath ? path : path._deletingLastPathComponent }
    static func currentDirectory() -> URL { return URL(fileURLWithPath: _currentDirectory(), isDirectory: true) }
    var isFileURL: Bool { return true }
    var lastPathComponent: String { return path._lastPathComponent }
    var pathExtension: String { return path._pathExtension }
    var pathComponents: [String] { return path._pathComponents }
    var description: String { return absoluteString }
    var absoluteURL: URL { return self }
    var standardized: URL { return standardizedFileURL }
    var standardizedFileURL: URL { return URL(fileURLWithPath: path._standardizingPath, isDirectory: hasDirectoryPath) }

    func path(percentEncoded: Bool = true) -> String {
        let encoded: String = absoluteString.dropFirst(7)._string
        return percentEncoded ? encoded : encoded.removingPercentEncoding!
    }

    var absoluteString: String {
        let text: String = "file://" + path.addingPercentEncoding(withAllowedCharacters: .urlPathAllowed)!
        return hasDirectoryPath && path != "/" ? text + "/" : text
    }

    func appendingPathComponent(_ component: String, isDirectory: Bool = false) -> URL {
        return URL(fileURLWithPath: path._appendingPathComponent(component), isDirectory: isDirectory || component.hasSuffix("/"))
    }

    func appending(path component: String) -> URL { return appendingPathComponent(component) }
    func appending(component: String) -> URL { return appendingPathComponent(component) }
    func appendingPathExtension(_ suffix: String) -> URL { return URL(fileURLWithPath: path + "." + suffix) }
    func deletingPathExtension() -> URL { return URL(fileURLWithPath: path._deletingPathExtension) }

    func deletingLastPathComponent() -> URL {
        return URL(fileURLWithPath: path._deletingLastPathComponent, isDirectory: true)
    }

    mutating func appendPathComponent(_ component: String) { self = appendingPathComponent(component) }
    mutating func deleteLastPathComponent() { self = deletingLastPathComponent() }
}
