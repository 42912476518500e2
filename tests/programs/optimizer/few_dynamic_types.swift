// Casts and dynamic calls that the whole program narrows to a few types, and those that it cannot.
protocol Named { var name: String { get } }
protocol Loud {}
class Animal { func pair<T>(_ other: T) -> String { "animal with \(other)" } }
class Dog: Animal, Named {
    var name: String { "dog" }
    override func pair<T>(_ other: T) -> String { "dog with \(T.self)" }
}
final class Puppy: Dog, Loud { override var name: String { "puppy" } }
final class Cat: Animal, Loud {}
struct Rock: Named { let name = "rock" }
struct Horn: Named, Loud { let name = "horn", notes = (1, 2, 3, 4) }

@inline(never) func describe(_ animal: Animal?) -> String {
    let name = (animal as? Named)?.name ?? "-"
    return "\(animal is Dog) \(animal is Puppy) \(animal as? Cat != nil) \(animal is Loud) \(name) \(animal?.pair(1.5) ?? "")"
}
for animal in [Animal(), Dog(), Puppy(), Cat(), nil] { print(describe(animal)) }

// A puppy that is erased as a dog is still a puppy.
@inline(never) func someDog() -> Dog { Puppy() }
@inline(never) func describe(named: Named) -> String {
    "\(named is Loud) \(named is Animal) \(named is Puppy) \((named as? Horn)?.notes.3 ?? 0) \(named.name)"
}
for named in [Rock(), Horn(), someDog(), Dog(), Puppy()] as [Named] { print(describe(named: named)) }

// Optionals, arrays and tuples in `Any` are looked into.
@inline(never) func describe(anything: Any?) -> String {
    "\(anything as? Int ?? -1) \((anything as? Named)?.name ?? "-") \((anything as? [Any])?.count ?? 0) \(anything is (Int, Int))"
}
let hidden: Int? = 7, hiddenRock: Rock? = Rock()
for anything in [1, "two", hidden as Any, hiddenRock as Any, [3, 4], (5, 6), nil] as [Any?] { print(describe(anything: anything)) }

// Subclasses that differ only in their type arguments.
class Source<Element> { func first<R>(_ transform: (Element) -> R) -> R? { nil } }
final class Wrapper<Base: Collection>: Source<Base.Element> {
    let base: Base
    init(_ base: Base) { self.base = base }
    override func first<R>(_ transform: (Base.Element) -> R) -> R? { base.first.map(transform) }
}
@inline(never) func show(_ source: Source<Int>) { print(source.first { "<\($0)>" } ?? "none", source is Wrapper<[Int]>) }
for source in [Source<Int>(), Wrapper([8, 9]), Wrapper(3..<5)] { show(source) }
print(Wrapper("xyz").first { $0.isLetter }!)
