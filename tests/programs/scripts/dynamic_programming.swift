// Classic tables: knapsack, coins, subsequences and matrix chains.
func knapsack(_ items: [(name: String, weight: Int, value: Int)], capacity: Int) -> (value: Int, names: [String]) {
    var best = Array(repeating: Array(repeating: 0, count: capacity + 1), count: items.count + 1)
    for i in 1...items.count {
        let (_, w, v) = items[i - 1]
        for c in 0...capacity {
            best[i][c] = w > c ? best[i-1][c] : max(best[i-1][c], best[i-1][c-w] + v)
        }
    }
    var names: [String] = [], c = capacity
    for i in (1...items.count).reversed() where best[i][c] != best[i - 1][c] {
        names.insert(items[i - 1].name, at: 0)
        c -= items[i - 1].weight
    }
    return (best[items.count][capacity], names)
}

func fewestCoins(_ coins: [Int], _ amount: Int) -> Int? {
    var table = [Int?](repeating: nil, count: amount + 1)
    table[0] = 0
    for a in 1...amount {
        table[a] = coins.filter { $0 <= a }.compactMap { table[a - $0] }.min().map { $0 + 1 }
    }
    return table[amount]
}

func longestCommon<T: Equatable>(_ a: [T], _ b: [T]) -> [T] {
    var rows: [[[T]]] = .init(repeating: .init(repeating: [], count: b.count + 1), count: a.count + 1)
    for i in a.indices {
        for j in b.indices {
            rows[i + 1][j + 1] = if a[i] == b[j] { rows[i][j] + [a[i]] }
                else if rows[i][j + 1].count >= rows[i + 1][j].count { rows[i][j + 1] }
                else { rows[i + 1][j] }
        }
    }
    return rows.last!.last!
}

func chainCost(_ d: Int...) -> Int {
    let n = d.count - 1
    var m = [[Int]](repeating: [Int](repeating: 0, count: n), count: n)
    for length in 1..<n {
        for i in 0..<n - length {
            let j = i + length
            m[i][j] = .max
            for k in i..<j {
                let split = m[i][k] + m[k + 1][j]
                m[i][j] = min(m[i][j], split + d[i] * d[k + 1] * d[j + 1])
            }
        }
    }
    return m[0][n - 1]
}

print(knapsack([("map", 9, 150), ("compass", 13, 35), ("water", 153, 200), ("sandwich", 50, 160), ("tin", 68, 45)], capacity: 220))
print(fewestCoins([1, 5, 12], 16) ?? -1, fewestCoins([4, 6], 9) ?? -1)
print(longestCommon([1, 2, 3, 4, 1, 7], [3, 4, 1, 2, 1, 3, 7]), longestCommon(["a", "b"], ["b", "c"]))
print(chainCost(30, 35, 15, 5, 10, 20, 25))
