struct Sets {
    private var parent: [Int]
    private(set) var count: Int
    init(size: Int) { parent = [Int](0..<size); count = size }
    mutating func root(of x: Int) -> Int { if parent[x] != x { parent[x] = root(of: parent[x]) }; return parent[x] }
    @discardableResult mutating func join(_ a: Int, _ b: Int) -> Bool {
        let (x, y) = (root(of: a), root(of: b))
        if x == y { return false }
        parent[x] = y; count -= 1
        return true
    }
}
typealias Edge = (from: Int, to: Int, cost: Int)
func mergeSort<T>(_ items: [T], by before: (T, T) -> Bool) -> [T] {
    guard items.count > 1 else { return items }
    let left = mergeSort(Array(items[..<(items.count / 2)]), by: before), right = mergeSort(Array(items[(items.count / 2)...]), by: before)
    var merged: [T] = [], i = 0, j = 0
    while i < left.count || j < right.count {
        let takesLeft = if i == left.count { false } else if j == right.count { true } else { !before(right[j], left[i]) }
        if takesLeft { merged.append(left[i]); i += 1 } else { merged.append(right[j]); j += 1 }
    }
    return merged
}
var seed = 7
let random: (Int) -> Int = { seed = (seed &* 1103515245 &+ 12345) % 2147483648; return seed / 65536 % $0 }
let edges: [Edge] = (0..<20).map { _ in (random(8), random(8), random(30)) }
var sets = Sets(size: 8)
let chosen = mergeSort(edges) { ($0.cost, $0.from) < ($1.cost, $1.from) }.filter { sets.join($0.from, $0.to) }
print(chosen, sets.count, chosen.reduce(0) { $0 + $1.cost }, CommandLine.arguments.count)
