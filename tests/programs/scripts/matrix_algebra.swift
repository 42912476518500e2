// Gaussian elimination and powers of matrices.
struct Matrix {
    var rows: [[Double]]
    var size: Int { rows.count }

    init(_ rows: [Double]...) { self.rows = rows }
    init(size: Int, entry: (Int, Int) -> Double) {
        rows = (0..<size).map { i in (0..<size).map { j in entry(i, j) } }
    }
    static func identity(_ n: Int) -> Matrix { Matrix(size: n) { $0 == $1 ? 1 : 0 } }

    subscript(i: Int) -> [Double] {
        get { return rows[i] }
        set(row) { rows[i] = row }
    }
    subscript(column j: Int) -> [Double] { rows.map { $0[j] } }

    static func * (a: Matrix, b: Matrix) -> Matrix {
        Matrix(size: a.size) { i, j in zip(a[i], b[column: j]).map(*).reduce(0, +) }
    }

    func inverted() -> (inverse: Matrix, determinant: Double)? {
        var a = self, b = Matrix.identity(size), det = 1.0
        for c in 0..<size {
            let pivot = (c..<size).max { abs(a[$0][c]) < abs(a[$1][c]) }!
            if abs(a[pivot][c]) < 1e-12 { return nil }
            if pivot != c {
                a.rows.swapAt(pivot, c); b.rows.swapAt(pivot, c)
                det.negate()
            }
            let p = a[c][c]
            det *= p
            for j in 0..<size { a[c][j] /= p; b[c][j] /= p }
            for r in 0..<size where r != c {
                let k = a[r][c]
                for j in 0..<size {
                    a[r][j] -= k * a[c][j]
                    b[r][j] -= k * b[c][j]
                }
            }
        }
        return (b, det)
    }
}

let m = Matrix([2, 1, -1], [-3, -1, 2], [-2, 1, 2])
if let result = m.inverted() {
    print(result.determinant)
    result.inverse.rows.forEach { print($0) }
    print((m * result.inverse).rows.map { $0.map { Int($0.rounded()) } })
}
print(Matrix([1, 2], [2, 4]).inverted() == nil ? "singular" : "regular")
var markov = Matrix([0.9, 0.1], [0.5, 0.5])
for _ in 1...5 { markov = markov * markov }
print(markov)
print(Matrix(size: 4) { 1 / Double($0 + $1 + 1) }.inverted()!.determinant, 1e21, 1 / 3.0, -0.0, Double.infinity)
