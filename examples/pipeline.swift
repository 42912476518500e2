// Closures that build closures, and what specializing them wins: apus bench examples/pipeline.swift

/// A source of values, which it pushes into the closure that it is given.
struct Stream<Element> {
    let forEach: ((Element) -> Void) -> Void

    func map<Result>(_ transform: @escaping (Element) -> Result) -> Stream<Result> {
        Stream<Result> { receive in self.forEach { receive(transform($0)) } }
    }

    func filter(_ isKept: @escaping (Element) -> Bool) -> Stream {
        Stream { receive in self.forEach { if isKept($0) { receive($0) } } }
    }

    func reduce<Result>(_ initial: Result, _ combine: (Result, Element) -> Result) -> Result {
        var result = initial
        forEach { result = combine(result, $0) }
        return result
    }
}

func numbers(below limit: Int) -> Stream<Int> {
    Stream { receive in
        for number in 0..<limit { receive(number) }
    }
}

func checksum(rounds: Int, size: Int) -> Int {
    var total = 0
    for round in 1...rounds {
        total += numbers(below: size)
            .map { $0 * round }
            .filter { $0 % 3 != 0 }
            .map { $0 & 0xff }
            .reduce(0, +)
    }
    return total
}

print(checksum(rounds: 2_000, size: 10_000))
