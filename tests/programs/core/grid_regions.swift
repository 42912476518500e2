struct Grid<Cell> {
    typealias Point = (row: Int, column: Int)
    let height: Int, width: Int
    private var cells: [Cell]
    init(height: Int, width: Int, fill: (Point) -> Cell) {
        self.height = height; self.width = width
        cells = []
        for r in 0..<height { for c in 0..<width { cells.append(fill((r, c))) } }
    }
    subscript(row: Int, column: Int) -> Cell {
        get { cells[row * width + column] }
        set { cells[row * width + column] = newValue }
    }
    subscript(p: Point) -> Cell? { 0..<height ~= p.row && 0..<width ~= p.column ? self[p.row, p.column] : nil }
    subscript(row r: Int) -> [Cell] { get { Array(cells[r * width ..< (r + 1) * width]) } set { for (c, v) in newValue.enumerated() { self[r, c] = v } } }
    func map<Other>(_ f: (Cell) -> Other) -> Grid<Other> { .init(height: height, width: width) { f(self[$0.row, $0.column]) } }
}
let land = Grid(height: 5, width: 7) { ($0.row * 3 + $0.column * $0.column) % 5 < 3 }
var marks = land.map { $0 ? 0 : -1 }
var regions = 0
func flood(_ grid: inout Grid<Int>, from p: Grid<Int>.Point) {
    guard grid[p] == 0 else { return }
    grid[p.row, p.column] = regions
    for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] { flood(&grid, from: (p.row + dr, p.column + dc)) }
}
for r in 0..<5 { for c in 0..<7 where marks[r, c] == 0 { regions += 1; flood(&marks, from: (r, c)) } }
let before = marks
marks[row: 0].reverse()
marks[row: 1][2] += 50
for r in 0..<5 { print(before[row: r], marks[row: r]) }
