#!/usr/bin/env apus
// Counts the ways to place queens so that none attacks another, and draws the first: apus examples/queens.swift 10

let size = CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 8

/// Calls `found` with the column of each row's queen, for every way to complete `columns`.
func place(_ columns: inout [Int], found: ([Int]) -> Void) {
    let row = columns.count
    guard row < size else { return found(columns) }
    for column in 0..<size {
        let isAttacked = columns.enumerated().contains { $1 == column || abs($1 - column) == row - $0 }
        if isAttacked { continue }
        columns.append(column)
        place(&columns, found: found)
        columns.removeLast()
    }
}

var columns: [Int] = []
var solutions = 0
place(&columns) { solution in
    solutions += 1
    guard solutions == 1 else { return }
    for queen in solution {
        print((0..<size).map { $0 == queen ? "Q" : "." }.joined(separator: " "))
    }
}
print("\(solutions) solutions")
