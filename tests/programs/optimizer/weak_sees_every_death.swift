// Without a deinit, only a weak reference or a test of uniqueness shows when a variable dies.

final class Node {
    weak var parent: Node?
    var children: [Node] = []
}

struct Watcher { weak var target: Node? }

@inline(never) func isAlive(_ watcher: Watcher) -> Bool { watcher.target != nil }

@inline(never) func keptByVariable() {
    var watcher = Watcher()
    do {
        let node = Node()
        watcher.target = node
        print(isAlive(watcher))
    }
    print(isAlive(watcher))
}

@inline(never) func keptByCopy(_ root: Node, looks: Bool) {
    root.children = [Node(), Node()]
    let watcher = Watcher(target: root.children[0])
    do {
        let before = root.children
        root.children[before.count - 2] = Node()
        if looks { print(isAlive(watcher), "\(watcher)".count > 24) }
    }
    print(isAlive(watcher))
}

@inline(never) func keptByParent() {
    let child = Node()
    let parent = Node()
    child.parent = parent
    var alias = child
    for _ in 0..<2 { print(child.parent != nil, isKnownUniquelyReferenced(&alias)) }
}

keptByVariable()
keptByCopy(Node(), looks: true)
keptByCopy(Node(), looks: false)
keptByParent()
