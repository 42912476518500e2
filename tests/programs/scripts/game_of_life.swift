// Conway's Life on a torus.
struct Grid {
    let rows: Int, columns: Int
    private var cells: [Bool]

    init(rows: Int, columns: Int, alive: [(Int, Int)] = []) {
        self.rows = rows
        self.columns = columns
        cells = Array(repeating: false, count: rows * columns)
        for (r, c) in alive { self[r, c] = true }
    }

    subscript(row: Int, column: Int) -> Bool {
        get { cells[(row + rows) % rows * columns + (column + columns) % columns] }
        set { cells[row * columns + column] = newValue }
    }

    func neighbours(_ row: Int, _ column: Int) -> Int {
        var total = 0
        for dr in -1...1 {
            for dc in -1...1 where (dr, dc) != (0, 0) {
                total += self[row + dr, column + dc] ? 1 : 0
            }
        }
        return total
    }

    var next: Grid {
        var result = self
        for r in 0..<rows {
            for c in 0..<columns {
                switch (self[r, c], neighbours(r, c)) {
                case (true, 2...3), (false, 3): result[r, c] = true
                case (_, _): result[r, c] = false
                }
            }
        }
        return result
    }

    var population: Int { cells.filter { $0 }.count }

    func show() {
        for r in 0..<rows {
            var line = ""
            for c in 0..<columns { line += self[r, c] ? "#" : "." }
            print(line)
        }
    }
}

var world = Grid(rows: 8, columns: 12, alive: [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2), (5, 8), (5, 9), (5, 10)])
for generation in 0...24 {
    if generation % 8 == 0 {
        print("generation \(generation), population \(world.population)")
        world.show()
    }
    world = world.next
}
