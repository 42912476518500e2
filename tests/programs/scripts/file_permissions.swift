// Option sets, a directory tree and a shell transcript.
struct Permission: OptionSet, CustomStringConvertible {
    let rawValue: UInt8
    static let read = Permission(rawValue: 1 << 2)
    static let write = Permission(rawValue: 1 << 1)
    static let execute = Permission(rawValue: 1)
    static let all: Permission = [.read, .write, .execute]
    var description: String { String(zip([Self.read, .write, .execute], "rwx").map { contains($0) ? $1 : "-" }) }
}

class Directory {
    let name: String
    weak var parent: Directory?
    var children = [String: Directory]()
    var files: [String: (size: Int, mode: Permission)] = [:]
    init(_ name: String, parent: Directory? = nil) { self.name = name; self.parent = parent }

    var size: Int { files.values.map(\.size).reduce(0, +) + children.values.map(\.size).reduce(0, +) }
    var path: String { parent.map { $0.path + name + "/" } ?? "/" }
    var everything: [Directory] { [self] + children.values.flatMap(\.everything) }
}
extension Directory: Hashable {
    static func == (a: Directory, b: Directory) -> Bool { a === b }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

let root = Directory("")
var current = root
var visited: Set<Directory> = []
while let line = readLine() {
    let words = line.split(separator: " ", maxSplits: 2).map(String.init)
    switch words {
    case ["cd", "/"]: current = root
    case ["cd", ".."]: current = current.parent ?? root
    case _ where words[0] == "cd":
        let next = current.children[words[1]] ?? Directory(words[1], parent: current)
        current.children[words[1]] = next
        current = next
    case _ where words[0] == "chmod":
        current.files[words[2]]?.mode.formSymmetricDifference(Permission(rawValue: UInt8(words[1], radix: 8)!))
    default:
        current.files[words[1]] = (Int(words[0]) ?? 0, [.read, .write])
    }
    visited.insert(current)
}

for directory in root.everything.sorted(by: { $0.path < $1.path }) {
    print(directory.path, directory.size)
    for (name, info) in directory.files.sorted(by: { $0.key < $1.key }) { print("  ", info.mode, name) }
}
var mode = Permission.all.subtracting(.write)
mode.remove(.execute)
print(visited.count, mode, mode.isSubset(of: .all), mode.union(.write).rawValue, mode.insert(.read).inserted, Permission().isEmpty)
