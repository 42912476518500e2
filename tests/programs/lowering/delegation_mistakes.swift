// Checks which initializer may call which, and what a metatype can be asked for.
class Base {
    init() {}
    init?(text: String) { return nil }
    convenience init(n: Int) { self.init() }
    init(across: Int) { self.init() } // error: must be 'convenience'
    convenience init(sure: String) { self.init(text: sure) } // error: can fail
    class func make() -> Base { self.init() } // error: must be 'required'
}
class Derived: Base {
    init(twice: Int) { super.init(); super.init() } // error: second initializer
    init(up: Int) { super.init(n: up) } // error: must name a designated initializer
    convenience init(skip: Int) { super.init() } // error: not 'super.init'
}
protocol Startable { static func start() }
Startable.start() // error: a type that conforms
