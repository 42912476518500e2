// Declarations that share a name.
func f() -> Int { 1 }; func f() -> String { "s" }; func f(_ x: Int) {}; func f(x: Int) {}; func f(_ x: Int...) { print("va") }; func f(_ x: [Int]) {}; func f(_ x: inout Int) { print("io") }; func f<T>(_ x: T) { print("g") }; func f<T: Equatable>(_ x: T) { print("ge") }; func f<T: Hashable>(_ x: T) { print("gh") }; func f(_ x: Int?) { print("o") }; func f(_ x: () -> Void) {}; func f(_ x: () -> Int) {}
func g(_ x: (Int) throws -> Void) { print("t") }; func g(_ x: (Int) -> Void) { print("n") }
func k(_ x: Int...) { print("va") }; func k(_ x: [Int]) { print("ar") }
func ac(_ x: @autoclosure () -> Int) { print("ac") }; func ac(_ x: () -> Int) { print("cl") }
struct S { var v = 1; static var v = 2; func m() {}; static func m() {}; init() {}; init?(x: Int) { nil as Int? == nil ? () : () ; self.init() }; subscript(i: Int) -> Int { 1 }; subscript(i: Int) -> String { "" }; static subscript(i: Int) -> Int { 2 }; func v(a: Int) {}; enum K { case a }; var K2: K { .a }; func S() -> Int { 1 } }
enum E { case a(x: Int), b; static func a(y: Int) -> E { .b }; var b: Int { 1 } }
var n = 1; f(&n); f(1, 2); f(1.5); f(nil); f([1.5]); f((1, 2)); g { _ in }; k(1); k([1]); ac(1); ac { 1 }; print(f() as String, S().v, S.v, S[0], E.a(y: 1), E.b.b, S().S())
