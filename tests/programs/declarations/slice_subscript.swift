// A range subscript that gives no SubSequence.
struct A: Collection { var startIndex = 0; var endIndex = 2; func index(after i: Int) -> Int { i + 1 }; subscript(i: Int) -> Character { "a" }; subscript(r: Range<Int>) -> String { "slice" }; subscript(r: Int, c: Int) -> Int { 1 } }
print(A().map { $0 })
