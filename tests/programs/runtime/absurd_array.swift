// Asking for more memory than can exist is a trap.
print("before")
print([Int](repeating: 0, count: Int.max / CommandLine.arguments.count).count) // trap: Out of memory
