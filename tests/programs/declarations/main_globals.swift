// Globals beside a @main type start on first use.
let a = b + 1
let b = f(2)
var (c, d) = (f(3), 4)
var e: Int? 
var obs = 1 { didSet { print("obs", obs) } }
var comp: Int { get { obs } set { obs = newValue } }
let cl = { (x: Int) in x + a }
let arr: [Int] = { var r = [Int](); for i in 0..<3 { r.append(i * b) }; return r }()
public let table: [(String, () -> Int)] = [("a", { a }), ("b", g)]
func g() -> Int { 3 }
func f(_ x: Int) -> Int { print("f", x); return x }
@main enum App { static func main() throws { print("go"); print(a, b, d, c, e as Any); comp += 1; print(cl(1), arr, table.map { $0.1() }) } }
