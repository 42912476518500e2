// Checks the order of indices, arguments, accesses and writebacks.
func note<T>(_ tag: String, _ value: T) -> T { print(tag); return value }
struct Inner { var number = 1 }
struct Outer {
    var stored = Inner()
    var inner: Inner {
        get { print("get inner"); return stored }
        set { print("set inner", newValue.number); stored = newValue }
    }
    subscript(i: Int, scale scale: Int = note("default scale", 1)) -> Inner {
        get { print("get", i); return stored }
        set { print("set", i, newValue.number * scale); stored = newValue }
    }
}
struct Failure: Error {}
func both(_ a: inout Int, _ b: inout Int, by step: Int = note("default step", 2), _ last: Int) {
    print("body")
    a += step
    b += last
}
func failing(_ a: inout Int) throws { a = 77; throw Failure() }
func run() {
    var x = Outer(), y = Outer()
    x[note("index", 3)].number = note("value", 5)
    x.inner.number += note("addend", 10)
    both(&x.inner.number, &y[note("second index", 4)].number, note("last", 100))
    (x.inner.number, y[note("tuple index", 0)].number) = (note("first", 1), note("second", 2))
    do { try failing(&x.inner.number) } catch { print("caught", x.stored.number) }
    var list = [10, 20, 30]
    func shrink() -> Int { list.removeFirst(); return 0 }
    print(list[shrink()], list)
    var i = 0
    (i, list[i]) = (1, 5)
    print(i, list)
    var optional: Outer? = nil
    optional?.inner.number = note("skipped", 1)
    optional = Outer()
    let done: Void? = optional?.inner.number = note("assigned", 8)
    optional!.stored.number *= 2
    print(done != nil, optional!.stored.number)
    _ = note("discarded", 0)
    print(note("left", false) && note("never", true), note("left", true) || note("never", true))
    print(note("present", Optional(1)) ?? note("never", 2), note("absent", Int?.none) ?? note("fallback", 2))
}
run()
