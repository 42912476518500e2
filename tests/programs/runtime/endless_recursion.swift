// Running out of stack is a trap.
func climb(_ n: Int) -> [Int] { n < 0 ? [] : climb(n + 1) + [n] } // trap: Stack overflow
print("before")
print(climb(0))
