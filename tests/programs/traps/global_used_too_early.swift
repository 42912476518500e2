// A function may assign a top-level variable before its line has run, and read zeros from a number, but not from an array.
func prepare() { names = ["early"]; print(names, count, title.isEmpty) }
func report() { print(scores.count) } // trap: 'scores' is used before its line
func maybeReport(_ wanted: Bool) { if wanted { report() } }
prepare()
var names = [String](), count = Int("1")!, title = "\(count)"
maybeReport(false)
print(names)
maybeReport(true)
var scores = [1, 2]
