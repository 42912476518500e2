// Regular expressions compiled to backtracking matchers that take a continuation.

typealias Matcher = ([Int], Int, (Int) -> Bool) -> Bool

func letter(_ wanted: Int) -> Matcher {
    { text, at, rest in at < text.count && text[at] == wanted && rest(at + 1) }
}

func anyLetter() -> Matcher {
    { text, at, rest in at < text.count && rest(at + 1) }
}

func sequence(_ first: @escaping Matcher, _ second: @escaping Matcher) -> Matcher {
    { text, at, rest in first(text, at) { second(text, $0, rest) } }
}

func either(_ first: @escaping Matcher, _ second: @escaping Matcher) -> Matcher {
    { text, at, rest in first(text, at, rest) || second(text, at, rest) }
}

func repeating(_ body: @escaping Matcher, _ text: [Int], _ at: Int, _ rest: (Int) -> Bool) -> Bool {
    body(text, at) { $0 > at && repeating(body, text, $0, rest) } || rest(at)
}

func star(_ body: @escaping Matcher) -> Matcher {
    { text, at, rest in repeating(body, text, at, rest) }
}

func run(_ lines: Int) {
    let patterns = [
        sequence(star(either(letter(0), letter(1))), sequence(letter(2), star(anyLetter()))),
        sequence(star(anyLetter()), sequence(letter(1), sequence(letter(1), sequence(anyLetter(), letter(0))))),
        star(either(sequence(letter(0), anyLetter()), either(letter(1), letter(2)))),
    ]
    var seed = 4
    var matches = [0, 0, 0]
    for _ in 0..<lines {
        let text = (0..<24).map { _ -> Int in
            seed = seed * 48271 % 2_147_483_647
            return seed % 3
        }
        for (index, pattern) in patterns.enumerated() where pattern(text, 0, { $0 == text.count }) {
            matches[index] += 1
        }
    }
    print(matches)
}

run(CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 200_000)
