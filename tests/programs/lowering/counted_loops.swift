// Checks the loops that count directly, at the ends of their types and with every way out.
var seen: [Int] = []
func flush() { print(seen); seen = [] }
for i in 0..<0 { seen.append(i) }
for i in 3...3 { seen.append(i) }
for i in (Int.max - 1)...Int.max { seen.append(i) }
for i in (Int.min...(Int.min + 1)).reversed() { seen.append(i) }
flush()
for byte in UInt8(253)...255 { seen.append(Int(byte)) }
for byte in (UInt8(0)..<3).reversed() { seen.append(Int(byte)) }
for byte in (UInt8(0)...1).reversed() { seen.append(Int(byte)) }
flush()
let range = 2..<9
for var i in range where i % 2 == 0 { if i == 4 { continue }; i *= 10; seen.append(i) }
for i in 1...9 { if i == 9 { continue }; if i > 2 { continue }; seen.append(i) }
flush()
var letters = ["a", "b", "c"]
for letter in letters { letters.append(letter + "!") }
for (i, letter) in letters.enumerated().reversed() where i > 3 { print(i, letter) }
for pair in letters.enumerated() where pair.offset == 1 { print(pair) }
for (i, letter) in letters.reversed().enumerated() where i == 0 { print(letter) }
for i in letters.indices.reversed() { seen.append(i) }
flush()
var closures: [() -> Int] = []
for i in 0..<3 { var own = i; closures.append { own += 10; return own } }
print(closures.map { $0() }, closures.map { $0() })
for item: Any in [1, 2] { print(item) }
