struct Street { var name: String; var number: Int }
struct Company { var street: Street; var staff: [String]; var boss: Boss? }
final class Boss { var title = "chief" { didSet { print("retitled", title) } }; var scores = ["a": 1] }
struct Lens<Whole, Part> {
    let get: (Whole) -> Part, set: (inout Whole, Part) -> Void
    init(_ path: WritableKeyPath<Whole, Part>) { get = { $0[keyPath: path] }; set = { $0[keyPath: path] = $1 } }
}
protocol Buildable {}
extension Buildable { func with<V>(_ path: WritableKeyPath<Self, V>, _ value: V) -> Self { var copy = self; copy[keyPath: path] = value; return copy } }
extension Company: Buildable {}
extension Sequence { func sorted<V: Comparable>(on path: KeyPath<Element, V>) -> [Element] { sorted { $0[keyPath: path] < $1[keyPath: path] } } }
func == <R, V: Equatable>(path: KeyPath<R, V>, value: V) -> (R) -> Bool { { $0[keyPath: path] == value } }
var acme = Company(street: Street(name: "Main", number: 1), staff: ["a", "b"], boss: Boss())
let other = acme.with(\.street.number, 9).with(\.staff[1], "z").with(\.boss, nil)
let number = (\Company.street).appending(path: \.number)
Lens(number).set(&acme, Lens(number).get(other) + 1)
let title: ReferenceWritableKeyPath<Company, String> = \.boss!.title
let fixed = acme
fixed[keyPath: title] += " officer"
let columns: [PartialKeyPath<Company>] = [\.street.name, \.staff.count, \.boss?.title, \.boss?.scores["a"], \.staff.first]
for company in [acme, other].sorted(on: number) { print(columns.map { company[keyPath: $0] }) }
print([acme, other].filter(\.street.number == 9).map(\.staff), 3[keyPath: \.self], (a: 1, b: "x")[keyPath: \.b], number == \Company.street.number)
