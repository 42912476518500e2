// A lending library, written in a plain object style.
final class Book {
    let title: String
    let year: Int
    private(set) var borrower: Member?
    static var shelved = 0
    init(_ title: String, year: Int = 2000) { self.title = title; self.year = year; Book.shelved += 1 }
    deinit { Book.shelved -= 1; print("discarding \(title)") }
    func lend(to member: Member) throws {
        if let current = borrower { throw LoanError.taken(by: current.name) }
        guard member.loans < Member.limit else { throw LoanError.limit(Member.limit) }
        borrower = member
        member.loans += 1
    }
    func giveBack() { borrower?.loans -= 1; borrower = nil }
}
final class Member { static let limit = 2; var name: String; var loans = 0; init(name: String) { self.name = name } }
enum LoanError: Error { case taken(by: String), limit(Int), unknown }
var shelf = [Book("Dune", year: 1965), Book("Emma", year: 1815), Book("Ubik", year: 1969), Book("Zoo")]
let ann = Member(name: "Ann"), bob = Member(name: "Bob")
func borrow(_ title: String, _ who: Member) {
    do {
        guard let book = shelf.first(where: { $0.title == title }) else { throw LoanError.unknown }
        try book.lend(to: who)
        print(who.name, "has", title)
    } catch LoanError.taken(let name) where name == who.name { print("already yours")
    } catch let LoanError.taken(by: name) { print("ask \(name)")
    } catch LoanError.limit(1), LoanError.limit(2) { print("too many")
    } catch { print("failed: \(error)") }
}
for (title, who) in [("Dune", ann), ("Dune", ann), ("Dune", bob), ("Emma", ann), ("Ubik", ann), ("Nope", bob)] { borrow(title, who) }
shelf[0].giveBack()
shelf.removeAll { $0.borrower == nil && $0.year < 1966 }
print(Book.shelved, ann.loans, shelf.map { "\($0.title):\($0.borrower?.name ?? "-")" })
