// Building a long string from short pieces and characters.

func run(_ n: Int) {
    let pieces = ["lorem", "ipsum", "a", "consectetur"]
    var text = ""
    for i in 0..<n {
        text += pieces[i & 3]
        text.append(i % 9 == 0 ? "\n" as Character : " ")
    }
    print(text.utf8.count)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 5_000_000
run(n)
