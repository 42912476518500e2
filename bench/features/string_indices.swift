// A tokenizer that moves string indices and takes substrings.

func run(_ n: Int) {
    let text = String(repeating: "alpha + 1234 * (beta - 56) ", count: n)
    var position = text.startIndex, total = 0
    while position < text.endIndex {
        let start = position
        repeat { position = text.index(after: position) }
        while position < text.endIndex && text[start].isLetter && text[position].isLetter
        total += String(text[start..<position]).count
    }
    print(total)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200_000
run(n)
