// Shifts and conversions on sized integers.

func run(_ n: Int) {
    var checksum: UInt32 = 0xFFFF_FFFF
    for i in 0..<n {
        checksum ^= UInt32(UInt8(truncatingIfNeeded: i))
        for _ in 0..<8 { checksum = checksum >> 1 ^ (checksum & 1 == 1 ? 0xEDB8_8320 : 0) }
    }
    print(~checksum)
}

let n = CommandLine.arguments.count > 1 ? Int(CommandLine.arguments[1])! : 10_000_000
run(n)
