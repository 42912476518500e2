// Functions that state the type of their errors, and catches that know it.
enum Fault: Error { case empty, invalid(Int) }
struct Other: Error {}

func average(_ ratings: [Int]) throws(Fault) -> Int {
    guard !ratings.isEmpty else { throw .empty }
    if let bad = ratings.first(where: { $0 < 0 }) { throw .invalid(bad) }
    return ratings.reduce(0, +) / ratings.count
}
func doubled(_ ratings: [Int]) throws(Fault) -> Int { try average(ratings.map { $0 * 2 }) }
func fail<E: Error>(_ error: E) throws(E) { throw error }
func safe() throws(Never) -> Int { 1 }
struct Checked {
    let value: Int
    init(_ value: Int) throws(Fault) { self.value = if value > 0 { value } else { throw .invalid(value) } }
    var half: Int { get throws(Fault) { try average([value, -value % 2]) } }
}

func report(_ ratings: [Int]) {
    do {
        print(try doubled(ratings), try Checked(ratings[0]).half)
    } catch .invalid(let rating) where rating < -1 {
        print("invalid", rating)
    } catch {
        switch error {
        case .empty: print("empty")
        case .invalid(let rating): print("barely invalid", rating)
        }
    }
}
for ratings in [[], [2, 4], [3], [1, -2]] { report(ratings) }

func kinds() {
    func name<T>(_ value: T) -> String { "\(T.self)" }
    do throws(Fault) { throw .empty } catch { print(name(error)) }
    do { try fail(Other()) } catch let other as Other { print(name(other)) }
    do { _ = try average([safe()]); try fail(Other()) } catch { print(name(error)) }
    do { throw Other() } catch { print(name(error)) }
    do { _ = try Result<Int, Fault>.failure(.empty).get() } catch { print(name(error), error) }
}
kinds()

@dynamicMemberLookup enum JSON {
    case text(String), object([String: JSON])
    subscript(dynamicMember key: String) -> JSON? { if case .object(let fields) = self { fields[key] } else { nil } }
}
@dynamicMemberLookup struct Logged<Value> {
    var value: Value
    subscript<Part>(dynamicMember path: WritableKeyPath<Value, Part>) -> Part {
        get { value[keyPath: path] }
        set { print("set", newValue); value[keyPath: path] = newValue }
    }
}
struct Point { var x = 1, step = { (n: Int) in n + 1 } }
var logged = Logged(value: Point())
logged.x += 2
print(JSON.object(["a": .object(["b": .text("c")])]).a?.b as Any, logged.step(logged.x), logged.value.x)
