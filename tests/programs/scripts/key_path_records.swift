// Sorting, updating and querying records through key paths.
struct Address { var city: String; var zip: Int? }
struct Employee {
    let id: Int
    var name: String
    var salary: Double
    var address: Address
    var skills: [String] = []
    var isSenior: Bool { salary > 100 }
}
final class Team { var lead: Employee?; var budget = 0 }

extension Sequence {
    func sorted<V: Comparable>(by path: KeyPath<Element, V>, descending: Bool = false) -> [Element] {
        sorted { descending ? $0[keyPath: path] > $1[keyPath: path] : $0[keyPath: path] < $1[keyPath: path] }
    }
    func sum<N: AdditiveArithmetic>(of path: KeyPath<Element, N>) -> N { reduce(.zero) { $0 + $1[keyPath: path] } }
}

func == <Root, V: Equatable>(path: KeyPath<Root, V>, value: V) -> (Root) -> Bool { { $0[keyPath: path] == value } }

protocol Builder {}
extension Builder {
    func with<V>(_ path: WritableKeyPath<Self, V>, _ value: V) -> Self {
        var copy = self
        copy[keyPath: path] = value
        return copy
    }
}
extension Employee: Builder {}

struct Binding<Value> {
    let get: () -> Value
    let set: (Value) -> Void
    var value: Value {
        get { self.get() }
        nonmutating set { self.set(newValue) }
    }
    init<Root: AnyObject>(_ root: Root, _ path: ReferenceWritableKeyPath<Root, Value>) {
        get = { root[keyPath: path] }
        set = { root[keyPath: path] = $0 }
    }
}

let base = Employee(id: 1, name: "Ann", salary: 120, address: Address(city: "Oslo", zip: 150))
var staff = [
    base.with(\.skills, ["c", "swift"]),
    base.with(\.name, "Ben").with(\.salary, 80).with(\.address.zip, nil),
    Employee(id: 3, name: "Cat", salary: 95.5, address: .init(city: "Lima"), skills: ["sql"]),
]
print(staff.sorted(by: \.salary, descending: true).map(\.name), staff.sum(of: \.salary), staff.sum(of: \.skills.count))
print(staff.filter(\.isSenior).count, staff.filter(\.address.city == "Oslo").map(\.name), staff.compactMap(\.address.zip))
let zip = (\Employee.address).appending(path: \.zip)
staff[2][keyPath: zip] = 15001
staff[keyPath: \.[0].skills[1]] += "!"
let columns: [PartialKeyPath<Employee>] = [\.id, \.name, \.address.city, \.skills]
for e in staff { print(columns.map { e[keyPath: $0] }) }
let team = Team()
let budget = Binding(team, \.budget)
budget.value += 500
team.lead = staff[2]
print(team.budget, team[keyPath: \.lead?.address.zip] ?? 0, [1, 2].map(\.self))
