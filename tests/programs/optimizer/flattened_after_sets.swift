// A closure that could be flattened only after closure-sets has written tests for it.
func sieve(_ s: AnyIterator<Int>) -> AnyIterator<Int> {
    var s = s
    return AnyIterator { let p = s.next()!; s = AnyIterator(s.lazy.filter { $0 % p != 0 }.makeIterator()); return p }
}
print(Array(sieve(AnyIterator((2...).makeIterator())).prefix(10)))
