// Habits from other languages, and a block whose indentation shows that it lacks its brace.
for (var i = 0; i < 3; i++) { print(i) } // error: no C-style 'for'
var total = 0
total =1 // error: '=' needs a space on both sides
print(if total > 0 { 1 } else { 2 }) // error: only where it is assigned
let quoted = “a” // error: straight double quotes
func outer() {
    if total > 0 { // error: never closed
        print(total)
}
