// Minimax with pruning plays both sides.
enum Player {
    case x, o
    var opponent: Player { self == .x ? .o : .x }
    mutating func flip() { self = opponent }
}

struct Board {
    static let lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
    var squares: [Player?] = Array(repeating: nil, count: 9)
    var turn = Player.x

    var winner: Player? {
        for (a, b, c) in Board.lines {
            if let p = squares[a], squares[b] == p, squares[c] == p { return p }
        }
        return nil
    }
    var moves: [Int] { winner != nil ? [] : (0..<9).filter { squares[$0] == nil } }

    func playing(_ square: Int) -> Board {
        var copy = self
        copy.squares[square] = turn
        copy.turn.flip()
        return copy
    }
}

var visited = 0
func negamax(_ board: Board, alpha: Int = -10, beta: Int = 10) -> (score: Int, move: Int?) {
    visited += 1
    let moves = board.moves
    if moves.isEmpty { return (board.winner == nil ? 0 : -1, nil) }
    var best: (score: Int, move: Int?) = (alpha, nil)
    for move in moves {
        let score = -negamax(board.playing(move), alpha: -beta, beta: -best.score).score
        if score > best.score { best = (score, move) }
        if best.score >= beta { break }
    }
    return best
}

func draw(_ board: Board) {
    for row in 0..<3 {
        var line = ""
        for case let square in board.squares[row * 3..<row * 3 + 3] {
            let mark = switch square {
            case .x?: "X"
            case .o?: "O"
            case nil: "."
            }
            line.append(mark)
        }
        print(line)
    }
}

for opening in [[], [0, 1], [4, 0]] {
    var board = opening.reduce(Board()) { $0.playing($1) }
    while let move = negamax(board).move { board = board.playing(move) }
    draw(board)
    print("winner: \(board.winner.map { "\($0)" } ?? "none"), positions: \(visited)\n")
}
