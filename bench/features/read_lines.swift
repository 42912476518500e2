// Reading 100 MB by line.
// input: print_lines.swift

func run(_ n: Int) {
    var lines = 0, bytes = 0
    while lines < n, let line = readLine() {
        lines += 1
        bytes += line.utf8.count
    }
    print(lines, bytes)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 1_000_000
run(n)
