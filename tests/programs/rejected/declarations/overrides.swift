// The rules of overriding and of initializers.
class Base {
    var size = 0
    required init(size: Int) {}
    func grow() {}
    final func fixed() {}
    func quiet() {}
}
class Derived: Base { // error: required initializer
    init() { super.init(size: 1) }
    func grow() {} // error: needs 'override'
    override func shrink() {} // error: overrides nothing
    override func fixed() {} // error: is final
    override func quiet() throws {} // error: throws
    override var size: Int { 3 } // error: settable
}
class Blank { var name: String } // error: needs an initializer
final class Leaf {}
class Twig: Leaf {} // error: is final
