// A variable may go early only if no deinit, weak reference or test of uniqueness can tell.

final class Noisy {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("deinit", name) }
}

final class Shelf {
    var rows = [[Noisy("a")], [Noisy("b")]]
    var item: Noisy? = Noisy("item")
}

@inline(never) func clear(_ shelf: Shelf) { shelf.rows[0] = [] }

@inline(never) func rowOutlivesItsPlace(_ shelf: Shelf) {
    let row = shelf.rows[0]
    if !row.isEmpty { shelf.rows[0].append(Noisy("added")) }
    clear(shelf)
    print("cleared")
}

@inline(never) func rowIsOnlyRead(_ shelf: Shelf) {
    let row = shelf.rows[1]
    if !row.isEmpty { shelf.rows[1].append(Noisy("c")) }
    print("appended")
}

@inline(never) func storedAndDropped(_ shelf: Shelf, drops: Bool) {
    let made = Noisy(drops ? "dropped" : "kept")
    shelf.item = made
    if drops { shelf.item = nil }
    print("stored")
}

@inline(never) func partlyAppended() {
    var longer: [Noisy] = []
    do {
        let source = [Noisy("left out"), Noisy("taken")]
        longer += source[1...]
        longer = longer + [Noisy("last")]
        print("joined")
    }
    let old = longer
    longer.append(Noisy("extra"))
    longer.removeFirst()
    print("removed", old.count > 0)
}

@inline(never) func countIsSeen(_ shelf: Shelf) {
    let second = shelf.item
    print(second == nil ? "none" : "some", isKnownUniquelyReferenced(&shelf.item))
}

func run() {
    let shelf = Shelf()
    rowOutlivesItsPlace(shelf)
    rowIsOnlyRead(shelf)
    storedAndDropped(shelf, drops: true)
    storedAndDropped(shelf, drops: false)
    countIsSeen(shelf)
    partlyAppended()
}

run()
