protocol State { static var name: String { get } }
protocol Advancing: State { associatedtype Next: State }
extension State { static var name: String { "\(Self.self)" } }
enum Draft: Advancing { typealias Next = Review }
enum Review: Advancing { typealias Next = Published; static let name = "in review" }
enum Published: State {}
struct Article<S: State> { fileprivate(set) var trail: [String] = [S.name] }
extension Article where S: Advancing { func advanced() -> Article<S.Next> { .init(trail: trail + [S.Next.name]) } }
extension Article<Published> { var link: String { trail.joined(separator: "/") } }
extension Article { func skip() -> Article<S.Next.Next> where S: Advancing, S.Next: Advancing { advanced().advanced() } }
func path(from state: any State.Type) -> [String] {
    func step<A: Advancing>(_: A.Type) -> [String] { path(from: A.Next.self) }
    guard let advancing = state as? any Advancing.Type else { return [state.name] }
    return [state.name] + step(advancing)
}
print(Article<Draft>().skip().link, path(from: Draft.self), type(of: Article<Draft>().advanced()), Draft.Next.self == Review.self)
func local(_ value: Int) -> String {
    struct Wrapper<U>: CustomStringConvertible { let inner: U; var description: String { "<\(inner)>" } }
    enum Side: CaseIterable { case left, right }
    class Counter { static var made = 0; init() { Counter.made += 1 } }
    _ = Counter()
    return "\(Wrapper(inner: value)) \(Side.allCases.last!) \(Counter.made)"
}
print(local(1), local(2))
