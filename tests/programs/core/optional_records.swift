class Person { var home: Residence?; var nickname: String?? }
class Residence {
    var rooms = [Room](); var address: Address?
    var onEnter: ((String) -> Int)?
    subscript(i: Int) -> Room { get { rooms[i] } set { rooms[i] = newValue } }
    func describe() { print("rooms: \(rooms.count)") }
}
struct Room { let name: String; var area: Double! }
class Address { var street: String?, number: Int?
    func label() -> String? { if let street, let number, number > 0 { return "\(number) \(street)" } else { return street } } }
func makeAddress() -> Address { print("made"); let a = Address(); a.street = "Elm"; return a }
let john = Person()
if (john.home?.address = makeAddress()) == nil { print("no home") }
john.home = Residence()
john.home?.address = makeAddress()
john.home?.rooms = [Room(name: "hall"), Room(name: "den", area: 9)]
john.home?[0].area = 4.5
john.home?[1].area *= 2
if john.home?.describe() != nil { print(john.home![0].area + john.home![1].area, john.home![0]) }
print(john.home?.address?.label()?.count ?? -1, john.home?.onEnter?("x") ?? 0)
john.home?.address?.number = 7
john.home!.onEnter = { $0.count }
print(john.home?.address?.label() as Any, john.home?.onEnter?("abc") as Any)
for name in [nil, .some(nil), "J"] as [String??] {
    john.nickname = name
    switch john.nickname { case let n??: print(n); case .some(.none): print("declined"); case .none: print("unasked") }
}
