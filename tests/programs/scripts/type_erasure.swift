// An event pipeline whose stages are erased in two ways.
protocol Transformer<Input, Output> {
    associatedtype Input
    associatedtype Output
    func apply(_ input: Input) throws -> Output
}

private class AnyBase<I, O> {
    func apply(_ input: I) throws -> O { fatalError("abstract") }
}
private final class Wrapper<T: Transformer>: AnyBase<T.Input, T.Output> {
    let base: T
    init(_ base: T) { self.base = base }
    override func apply(_ input: T.Input) throws -> T.Output { try base.apply(input) }
}

struct AnyTransformer<Input, Output>: Transformer {
    private let box: AnyBase<Input, Output>
    init<T: Transformer>(_ base: T) where T.Input == Input, T.Output == Output { box = Wrapper(base) }
    func apply(_ input: Input) throws -> Output { try box.apply(input) }
}

struct Function<Input, Output>: Transformer {
    let body: (Input) throws -> Output
    func apply(_ input: Input) throws -> Output { try body(input) }
}

struct Chain<First: Transformer, Second: Transformer>: Transformer where First.Output == Second.Input {
    let first: First
    let second: Second
    func apply(_ input: First.Input) throws -> Second.Output { try second.apply(first.apply(input)) }
}

extension Transformer {
    func then<T: Transformer>(_ next: T) -> some Transformer<Input, T.Output> where T.Input == Output {
        Chain(first: self, second: next)
    }
    func map<R>(_ f: @escaping (Output) throws -> R) -> some Transformer<Input, R> { then(Function(body: f)) }
    func erased() -> AnyTransformer<Input, Output> { AnyTransformer(self) }
    func callAsFunction(_ input: Input) -> Output? { try? apply(input) }
}

struct ParseFailure: Error { let text: String }
struct ParseInt: Transformer {
    func apply(_ text: String) throws -> Int {
        guard let n = Int(text) else { throw ParseFailure(text: text) }
        return n
    }
}
struct Clamp<T: Comparable>: Transformer {
    let range: ClosedRange<T>
    func apply(_ x: T) -> T { min(max(x, range.lowerBound), range.upperBound) }
}

let erased: [AnyTransformer<String, Int>] = [
    ParseInt().erased(), ParseInt().then(Clamp(range: 0...9)).erased(), AnyTransformer(Function { $0.count }),
]
let boxed: [any Transformer<String, Int>] = [ParseInt().map { -$0 }, erased[1].map { $0 * $0 }]
for text in ["42", "-3", "x"] {
    print(erased.map { $0(text) })
    do { print(try boxed.map { try $0.apply(text) }) } catch let e as ParseFailure { print(e) }
}
print(type(of: erased[0]), type(of: Clamp(range: "a"..."c").then(ParseInt())))
