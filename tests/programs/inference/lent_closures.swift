// A constant closure may use what is lent to its function, if it is only passed on as non-escaping.
struct Ranking {
    var scores = [3, 1, 2], order: [Int] = []
    mutating func rank() {
        let isBetter = { (a: Int, b: Int) in self.scores[a] > self.scores[b] }
        let best = scores.indices.min(by: isBetter)!
        scores[best] = 0
        let sorted = scores.indices.sorted(by: isBetter)
        order = sorted
    }
}
var ranking = Ranking()
ranking.rank()
print(ranking.order)

func tally(_ words: [String], into total: inout Int, log: inout [String], keeping isWanted: (String) -> Bool) {
    let isUnwanted = { (word: String) in !isWanted(word) }
    for round in 1...2 {
        let add = { (word: String) in
            total += word.count * round
            log.append(word)
        }
        words.filter(isUnwanted).forEach(add)
    }
}
var total = 0, log: [String] = []
tally(["one", "three"], into: &total, log: &log) { $0.count > 3 }
print(total, log)
