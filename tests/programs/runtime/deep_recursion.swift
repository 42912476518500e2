// Recursion a million frames deep works.
func sum(_ n: Int) -> Int { n == 0 ? 0 : n + sum(n - 1) }
func count<T>(_ value: T, _ n: Int) -> Int { n == 0 ? 0 : count(value, n - 1) + 1 }
print(sum(1_000_000), count("text", 1_000_000))
