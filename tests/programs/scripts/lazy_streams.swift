// Infinite streams from memoized thunks.
final class Lazy<T> {
    private enum State { case pending(() -> T), done(T) }
    private var state: State
    init(_ make: @escaping () -> T) { state = .pending(make) }
    var value: T {
        switch state {
        case .done(let v): return v
        case .pending(let make):
            forced += 1
            let v = make()
            state = .done(v)
            return v
        }
    }
}
var forced = 0

struct Stream<T> {
    let head: T
    private let rest: Lazy<Stream<T>>
    var tail: Stream { rest.value }

    init(_ head: T, _ tail: @autoclosure @escaping () -> Stream<T>) {
        self.head = head
        rest = Lazy(tail)
    }

    static func iterate(_ x: T, _ f: @escaping (T) -> T) -> Stream { Stream(x, iterate(f(x), f)) }
    func map<U>(_ f: @escaping (T) -> U) -> Stream<U> { Stream<U>(f(head), self.tail.map(f)) }
    func filter(_ keep: @escaping (T) -> Bool) -> Stream {
        var s = self
        while !keep(s.head) { s = s.tail }
        return Stream(s.head, s.tail.filter(keep))
    }
    func take(_ n: Int) -> [T] { n == 1 ? [head] : [head] + tail.take(n - 1) }
}

func sieve(_ s: Stream<Int>) -> Stream<Int> {
    Stream(s.head, sieve(s.tail.filter { $0 % s.head != 0 }))
}

func merge<T: Comparable>(_ a: Stream<T>, _ b: Stream<T>) -> Stream<T> {
    if a.head < b.head { return Stream(a.head, merge(a.tail, b)) }
    if b.head < a.head { return Stream(b.head, merge(a, b.tail)) }
    return Stream(a.head, merge(a.tail, b.tail))
}

func hamming() -> Stream<Int> {
    Stream(1, merge(hamming().map { $0 * 2 }, merge(hamming().map { $0 * 3 }, hamming().map { 5 * $0 })))
}

let naturals = Stream.iterate(2) { $0 + 1 }
print(sieve(naturals).take(15), forced)
print(hamming().take(12))
print(Stream.iterate((0, 1)) { ($0.1, $0.0 + $0.1) }.map { $0.0 }.take(12))
print(Stream.iterate(1.0) { ($0 + 2 / $0) / 2 }.take(5))
print(Stream.iterate([1]) { zip([0] + $0, $0 + [0]).map { $0 + $1 } }.take(5))
