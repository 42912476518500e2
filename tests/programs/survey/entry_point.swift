// A script may start from a type.
@main  // uses: @main
struct Program {
    static func main() { print("started") }
}
