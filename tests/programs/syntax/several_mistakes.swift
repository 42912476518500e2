let first = (1 + ) // error: expected an expression
struct Point {
    var x: = 0 // error: expected a type
    func moved(by step Int) {} // error: expected ':'
}
func run() {
    print("tab\q") // error: not an escape
    let repeat = 1 // error: the keyword 'repeat'
}
