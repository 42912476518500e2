// Breadth-first search through a maze read from input.
struct Point: Hashable {
    var x: Int, y: Int
    static func + (l: Point, r: Point) -> Point { Point(x: l.x + r.x, y: l.y + r.y) }
    var neighbours: [Point] { [(0, 1), (1, 0), (0, -1), (-1, 0)].map { self + Point(x: $0.0, y: $0.1) } }
}

let lines = Array(AnyIterator { readLine() })
var grid = [Point: Character]()
for (y, line) in lines.enumerated() {
    for (x, c) in line.enumerated() { grid[Point(x: x, y: y)] = c }
}
let start = grid.first(where: { $0.value == "S" })!.key
let goal = grid.first { $1 == "E" }!.key

var cameFrom: [Point: Point] = [:]
var seen: Set = [start]
var queue: ArraySlice = [start]
while let p = queue.popFirst(), p != goal {
    for n in p.neighbours where grid[n, default: "#"] != "#" && seen.insert(n).inserted {
        cameFrom[n] = p
        queue.append(n)
    }
}

let path = Set(sequence(first: goal) { cameFrom[$0] })
print("steps:", path.count - 1, "explored:", seen.count)
let width = grid.keys.map { $0.x }.max()!
for y in lines.indices {
    print(String((0...width).map { x -> Character in
        let p = Point(x: x, y: y)
        return path.contains(p) && grid[p] == "." ? "o" : grid[p] ?? " "
    }))
}

var open = Set(grid.filter { $0.value != "#" }.keys)
var regions: [Int] = []
while let seed = open.first {
    var stack = [seed], size = 0
    open.remove(seed)
    while let p = stack.popLast() {
        size += 1
        stack.append(contentsOf: p.neighbours.compactMap { open.remove($0) })
    }
    regions.append(size)
}
print(regions.sorted(by: >))
