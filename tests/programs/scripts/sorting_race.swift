// Six sorts, each counting its comparisons.
var seed = 12345
func random(below n: Int) -> Int {
    seed = (seed * 1103515245 + 12345) % 2147483648
    return seed / 65536 % n
}

typealias Less = (Int, Int) -> Bool

func bubble(_ a: inout [Int], _ less: Less) {
    var swapped: Bool
    repeat {
        swapped = false
        for i in 1..<a.count where less(a[i], a[i - 1]) { a.swapAt(i, i - 1); swapped = true }
    } while swapped
}

func insertion(_ a: inout [Int], _ less: Less) {
    for i in 1..<a.count {
        let key = a[i]
        var j = i - 1
        while j >= 0, less(key, a[j]) { a[j + 1] = a[j]; j -= 1 }
        a[j + 1] = key
    }
}

func shell(_ a: inout [Int], _ less: Less) {
    var gap = a.count / 2
    while gap > 0 {
        for i in gap..<a.count {
            var j = i
            while j >= gap && less(a[j], a[j - gap]) { (a[j], a[j - gap]) = (a[j - gap], a[j]); j -= gap }
        }
        gap /= 2
    }
}

func quick(_ a: inout [Int], _ less: Less) {
    func sort(_ lo: Int, _ hi: Int) {
        guard lo < hi else { return }
        var p = lo
        for i in lo..<hi where less(a[i], a[hi]) { a.swapAt(i, p); p += 1 }
        a.swapAt(p, hi)
        sort(lo, p - 1)
        sort(p + 1, hi)
    }
    sort(0, a.count - 1)
}

func merge(_ a: inout [Int], _ less: Less) {
    if a.count < 2 { return }
    var left = Array(a[..<(a.count / 2)]), right = Array(a[(a.count / 2)...])
    merge(&left, less); merge(&right, less)
    a.removeAll()
    while let l = left.first, let r = right.first {
        a.append(less(r, l) ? right.removeFirst() : left.removeFirst())
    }
    a += left + right
}

func heap(_ a: inout [Int], _ less: Less) {
    func sift(_ start: Int, _ end: Int) {
        var root = start
        while case var child = 2 * root + 1, child < end {
            if child + 1 < end && less(a[child], a[child + 1]) { child += 1 }
            if !less(a[root], a[child]) { return }
            a.swapAt(root, child)
            root = child
        }
    }
    for i in (0..<a.count / 2).reversed() { sift(i, a.count) }
    for end in stride(from: a.count - 1, to: 0, by: -1) { a.swapAt(0, end); sift(0, end) }
}

let input = (0..<200).map { _ in random(below: 1000) }
let sorts: [(name: String, run: (inout [Int], Less) -> Void)] = [
    ("bubble", bubble), ("insertion", insertion), ("shell", shell), ("quick", quick), ("merge", merge), ("heap", heap),
]
for sort in sorts {
    var data = input, comparisons = 0
    sort.run(&data) { comparisons += 1; return $0 < $1 }
    print(sort.name, comparisons, data == input.sorted() ? "sorted" : "WRONG")
}
