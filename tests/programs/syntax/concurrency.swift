func fetch() async -> Int { 1 } // unsupported: concurrency
print(await fetch()) // unsupported: concurrency
