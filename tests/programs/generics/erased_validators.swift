protocol Validator<Input> { associatedtype Input; associatedtype Reason = String; func check(_ input: Input) -> Reason? }
struct AnyValidator<Input>: Validator {
    private class Base { func check(_ input: Input) -> String? { fatalError("abstract") } }
    private final class Box<V: Validator>: Base where V.Input == Input {
        let wrapped: V
        init(_ wrapped: V) { self.wrapped = wrapped }
        override func check(_ input: Input) -> String? { wrapped.check(input).map { "\($0)" } }
    }
    private let box: Base
    init<V: Validator>(_ validator: V) where V.Input == Input { box = Box(validator) }
    func check(_ input: Input) -> String? { box.check(input) }
}
struct NotEmpty<C: Collection>: Validator { func check(_ input: C) -> String? { input.isEmpty ? "empty" : nil } }
struct Within<T: Comparable>: Validator {
    enum Reason { case low(T), high(by: T) }
    let range: ClosedRange<T>
    func check(_ input: T) -> Reason? { input < range.lowerBound ? .low(input) : input > range.upperBound ? .high(by: input) : nil }
}
struct Field<Root, V: Validator>: Validator {
    let path: KeyPath<Root, V.Input>, inner: V
    func check(_ input: Root) -> V.Reason? { inner.check(input[keyPath: path]) }
}
extension Validator { func at<Root>(_ path: KeyPath<Root, Input>) -> some Validator<Root> { Field(path: path, inner: self) } }
struct User { var name: String, age: Int }
let rules: [any Validator<User>] = [NotEmpty().at(\User.name), Within(range: 0...120).at(\.age), Within(range: 2...5).at(\User.name.count)]
let erased = rules.map { AnyValidator($0) }
for user in [User(name: "", age: 130), User(name: "Ann", age: 3)] { print(erased.compactMap { $0.check(user) }, rules.map { $0.check(user) == nil }) }
