// directories.swift: making and listing folders, and moving files among them.
// Loaded for: createDirectory contentsOfDirectory moveItem

@_runtime("apus_directory_create") func _createDirectory(_ path: String) -> Int
@_runtime("apus_directory_list") func _listDirectory(_ path: String, _ names: inout String) -> Int
@_runtime("apus_file_rename") func _renameFile(_ path: String, _ newPath: String) -> Int

extension FileManager {
    func createDirectory(atPath path: String, withIntermediateDirectories isDeep: Bool, attributes: _Nil = nil) throws {
        if isDeep && fileExists(atPath: path + "/") { return }
        if isDeep { try createDirectory(atPath: path._deletingLastPathComponent, withIntermediateDirectories: true) }
        try _FileError.check(_createDirectory(path), "create", path)
    }

    func createDirectory(at url: URL, withIntermediateDirectories isDeep: Bool, attributes: _Nil = nil) throws {
        try createDirectory(atPath: url.path, withIntermediateDirectories: isDeep)
    }

    func contentsOfDirectory(atPath path: String) throws -> [String] {
        var names: String = ""
        try _FileError.check(_listDirectory(path, &names), "list", path)
        return names.utf8.split(separator: UInt8(ascii: "/")).map { (name: String.UTF8View) -> String in name.description }
    }

    func contentsOfDirectory(at url: URL, includingPropertiesForKeys keys: _Nil) throws -> [URL] {
        return try contentsOfDirectory(atPath: url.path).map { (name: String) -> URL in url.appendingPathComponent(name) }
    }

    func _requireAbsent(_ path: String) throws {
        if fileExists(atPath: path) { throw _FileError("write", path, because: "File exists") }
    }

    func moveItem(atPath path: String, toPath newPath: String) throws {
        try _requireAbsent(newPath)
        try _FileError.check(_renameFile(path, newPath), "move", path)
    }

    func moveItem(at url: URL, to newURL: URL) throws { try moveItem(atPath: url.path, toPath: newURL.path) }
}
