// Declarations that differ in nothing that a use could tell apart.
struct Point {
    var x = 0
    var x = 1 // error: already declared
    static var x = 2
    func move(by n: Int) {}
    func move(by m: Int) {} // error: already declared
    func move(by n: Double) {}
}
extension Point { func move(by k: Double) {} } // error: already declared
func pick<T: Equatable>(_ x: T) {}
func pick<T: Hashable>(_ x: T) {}
func pick<U: Hashable>(_ x: U) {} // error: already declared
func pair(a: Int, a: Int) {} // error: already declared
enum Side { case left, left } // error: already declared
class Point {} // error: already declared
