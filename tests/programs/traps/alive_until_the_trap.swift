// Variables are still in scope when the program stops, so no deinit runs on the way there.
final class Noisy {
    let name: String
    var count: Int? = nil
    init(_ name: String) { self.name = name }
    deinit { print("deinit", name) }
}

func stop(_ code: Int) -> Never {
    let inner = Noisy("inner")
    print("stopping", code)
    print(inner.count!) // trap
    fatalError()
}

func run(_ code: Int) {
    let constant = Noisy("constant")
    var variable = Noisy("first")
    variable = Noisy("second")
    if code > 0 {
        print(constant.name, variable.name, Noisy("temporary").name)
        print("about to stop")
        stop(code)
    }
}

run(0)
run(1)
