// A closure that a constant names is lent to the call as if it stood there.
func order(_ list: inout [Int]) {
    let isBefore = { (a: Int, b: Int) in list[0] + a < b } // error: overlap
    list.sort(by: isBefore)
}
