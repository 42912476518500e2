// Conformances that lack something.
protocol Counter {
    associatedtype Unit: Equatable
    var total: Unit { get set }
    func reset()
}
struct Frozen: Counter { // error: does not conform
    let total: Int
    func reset() {}
}
struct Changing: Counter { // error: does not conform
    var total = 0
    mutating func reset() {}
}
struct Opaque: Counter { // error: does not conform
    var total: () -> Void
    func reset() {}
}
struct Holder: Equatable { var action: () -> Void } // error: does not conform
class Object: Hashable {} // error: does not conform
protocol Owned: AnyObject {}
struct Value: Owned {} // error: does not conform
protocol Makeable { init() }
class Open: Makeable {
    init() {} // error: must be 'required'
}
