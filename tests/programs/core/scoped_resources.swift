class Resource {
    let name: String
    var next: Resource?
    init?(_ name: String, next: Resource? = nil) {
        self.name = name; self.next = next
        if name.isEmpty { return nil }
        print("open", name)
    }
    deinit { print("close", name) }
}
struct Trouble: Error {}
func using<T>(_ name: String, _ body: (Resource) throws -> T) rethrows -> T? {
    guard let resource = Resource(name) else { return nil }
    defer { print("done with", resource.name) }
    return try body(resource)
}
print(using("a") { a in using("b") { b in a.name + b.name } } as Any)
print(using("") { _ in 1 } as Any)
print((try? using("c") { _ -> Int in throw Trouble() }) as Any)
outer: for i in 1...3 {
    defer { print("leaving", i) }
    var j = 0
    repeat {
        j += 1
        let r = Resource("r\(i)\(j)")
        if i == 1 { continue outer }
        if i == 3 { break outer }
        print(r!.name)
    } while j < 2
}
var chain = Resource("x", next: Resource("y", next: Resource("z")))
chain?.next = chain?.next?.next
chain = nil
check: do { if chain == nil { break check }; print("unreached") }
print("end")
