// Caesar, Vigenère, run lengths, Roman numerals and base 64.
extension Character {
    func shifted(by n: Int) -> Character {
        guard isLetter, let ascii = asciiValue else { return self }
        let base = Int(isUppercase ? Character("A").asciiValue! : 97)
        return Character(UnicodeScalar(((Int(ascii) - base + n) % 26 + 26) % 26 + base)!)
    }
}

func vigenere(_ text: String, key: String, sign: Int) -> String {
    let shifts = key.unicodeScalars.map { Int($0.value) - 97 }
    var i = 0
    return String(text.map { c in
        guard c.isLetter else { return c }
        defer { i += 1 }
        return c.shifted(by: sign * shifts[i % shifts.count])
    })
}

func runLengths(_ s: String) -> String {
    var out = "", rest = Substring(s)
    while let c = rest.first {
        let run = rest.prefix { $0 == c }
        out += (run.count > 1 ? "\(run.count)" : "") + String(c)
        rest = rest[run.endIndex...]
    }
    return out
}

let numerals: KeyValuePairs = [1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL", 10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I"]
func roman(_ n: Int) -> String {
    var n = n
    return numerals.reduce(into: "") { out, pair in
        out += String(repeating: pair.value, count: n / pair.key)
        n %= pair.key
    }
}

func base64(_ s: String) -> String {
    let alphabet = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
    let bytes = [UInt8](s.utf8)
    return stride(from: 0, to: bytes.count, by: 3).map { i -> String in
        let chunk = bytes[i..<min(i + 3, bytes.count)]
        let n = chunk.reduce(0) { $0 << 8 | Int($1) } << (8 * (3 - chunk.count))
        return String((0..<4).map { $0 <= chunk.count ? alphabet[n >> (18 - 6 * $0) & 63] : "=" })
    }.joined()
}

let plain = "Attack at Dawn, 5 o'clock!"
print(String(plain.map { $0.shifted(by: 13) }))
let secret = vigenere(plain, key: "lemon", sign: 1)
print(secret, vigenere(secret, key: "lemon", sign: -1) == plain)
print(runLengths("WWWWBBBWXYYY"), [4, 1994, 2027].map(roman), base64("Swift!?"))
var s = "hello world"
s.insert(contentsOf: "big ", at: s.index(after: s.firstIndex(of: " ")!))
s.replaceSubrange(...s.startIndex, with: "J")
s.remove(at: s.index(s.endIndex, offsetBy: -2))
print(s, String(s.reversed()), s.filter("aeiou".contains), s.lastIndex(of: "o")!.utf16Offset(in: s))
