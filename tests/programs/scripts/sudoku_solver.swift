// Backtracking over a nested array.
var board = [
    [5, 3, 0, 0, 7, 0, 0, 0, 0],
    [6, 0, 0, 1, 9, 5, 0, 0, 0],
    [0, 9, 8, 0, 0, 0, 0, 6, 0],
    [8, 0, 0, 0, 6, 0, 0, 0, 3],
    [4, 0, 0, 8, 0, 3, 0, 0, 1],
    [7, 0, 0, 0, 2, 0, 0, 0, 6],
    [0, 6, 0, 0, 0, 0, 2, 8, 0],
    [0, 0, 0, 4, 1, 9, 0, 0, 5],
    [0, 0, 0, 0, 8, 0, 0, 7, 9]
]
var guesses = 0

func isSafe(_ board: [[Int]], row: Int, col: Int, num: Int) -> Bool {
    for i in 0..<9 {
        if board[row][i] == num || board[i][col] == num {
            return false
        }
    }
    let (r0, c0) = (row - row % 3, col - col % 3)
    for r in r0..<r0 + 3 {
        for c in c0..<c0+3 {
            if board[r][c] == num { return false }
        }
    }
    return true
}

func firstEmpty(in board: [[Int]]) -> (row: Int, col: Int)? {
    for row in board.indices {
        for col in 0..<board[row].count where board[row][col] == 0 {
            return (row, col)
        }
    }
    return nil
}

@discardableResult
func solve(_ board: inout [[Int]]) -> Bool {
    guard let (row, col) = firstEmpty(in: board) else { return true }
    for num in 1...9 {
        guard isSafe(board, row: row, col: col, num: num) else { continue }
        guesses += 1
        board[row][col] = num
        if solve(&board) { return true }
        board[row][col] = 0
    }
    return false
}

let original = board
solve(&board)
for (i, row) in board.enumerated() {
    if i > 0 && i % 3 == 0 { print("------+-------+------") }
    var text = ""
    for (j, n) in row.enumerated() {
        if j > 0 && j % 3 == 0 { text += "| " }
        text += String(n) + (j < 8 ? " " : "")
    }
    print(text)
}
print("guesses: \(guesses), changed: \(original != board), first gap: \(firstEmpty(in: original)!)")
