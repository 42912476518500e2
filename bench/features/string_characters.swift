// Iterating over the characters of ASCII text.

func run(_ n: Int) {
    let text = String(repeating: "The 3 quick brown foxes jump over 12 dogs. ", count: n)
    var vowels = 0, digits = 0
    for character in text {
        switch character {
        case "a", "e", "i", "o", "u": vowels += 1
        default: if character.isNumber { digits += 1 }
        }
    }
    print(vowels, digits)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200_000
run(n)
