// Accounts, transfers and errors that roll a transfer back.
enum BankError: Error {
    case unknownAccount(Int)
    case insufficientFunds(needed: Int, available: Int)
    case frozen
}

final class Account {
    static var nextNumber = 100
    let number: Int
    let owner: String
    var cents = 0
    var isFrozen = false

    init(owner: String, deposit: Int = 0) {
        number = Account.nextNumber
        Account.nextNumber += 1
        self.owner = owner
        cents = deposit
    }

    var formatted: String {
        let rest = cents % 100
        return "$\(cents / 100).\(rest < 10 ? "0" : "")\(rest)"
    }
}

struct Bank {
    var accounts: [Account] = []
    var log = [String]()

    func find(_ number: Int) throws -> Account {
        for account in accounts where account.number == number { return account }
        throw BankError.unknownAccount(number)
    }

    mutating func transfer(_ amount: Int, from: Int, to: Int) throws {
        var done = false
        defer { log.append("\(from)->\(to) \(amount): \(done ? "ok" : "failed")") }
        let source = try find(from), target = try find(to)
        guard !source.isFrozen && !target.isFrozen else { throw BankError.frozen }
        guard source.cents >= amount else {
            throw BankError.insufficientFunds(needed: amount, available: source.cents)
        }
        source.cents -= amount
        target.cents += amount
        done = true
    }
}

var bank = Bank()
bank.accounts = [Account(owner: "Ada", deposit: 120_05), Account(owner: "Bo"), Account(owner: "Cy", deposit: 7)]
bank.accounts[2].isFrozen = true
for (amount, from, to) in [(5000, 100, 101), (9000, 100, 101), (1, 100, 102), (1, 7, 100), (2550, 101, 100)] {
    do {
        try bank.transfer(amount, from: from, to: to)
    } catch BankError.insufficientFunds(let needed, let available) {
        print("short by \(needed - available)")
    } catch BankError.unknownAccount(let n) where n < 100 {
        print("\(n) is not even an account number")
    } catch {
        print("error: \(error)")
    }
}
bank.log.forEach { print($0) }
for a in bank.accounts { print(a.number, a.owner, a.formatted, separator: "\t") }
print((try? bank.find(101))?.owner ?? "nobody", (try? bank.find(1)) == nil)
