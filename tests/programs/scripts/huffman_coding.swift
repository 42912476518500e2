// Builds a Huffman code, packs it into bytes and decodes it.
indirect enum Node {
    case leaf(UInt8)
    case branch(Node, Node)
}

struct BitWriter {
    private(set) var bytes: [UInt8] = []
    private(set) var count = 0
    mutating func write(_ bit: Bool) {
        if count % 8 == 0 { bytes.append(0) }
        if bit { bytes[bytes.count - 1] |= 0x80 >> UInt8(count % 8) }
        count += 1
    }
}

let message = "abracadabra, señor — a bad cab ride"
let frequencies = Dictionary(message.utf8.map { ($0, 1) }, uniquingKeysWith: +)
var forest = frequencies.sorted { ($0.value, $0.key) < ($1.value, $1.key) }.map { (weight: $0.value, node: Node.leaf($0.key)) }
while forest.count > 1 {
    let a = forest.removeFirst(), b = forest.removeFirst()
    let weight = a.weight + b.weight
    forest.insert((weight, .branch(a.node, b.node)), at: forest.firstIndex { $0.weight > weight } ?? forest.endIndex)
}

var codes = [UInt8: [Bool]]()
func assign(_ node: Node, _ path: [Bool] = []) {
    switch node {
    case .leaf(let byte): codes[byte] = path
    case .branch(let l, let r): assign(l, path + [false]); assign(r, path + [true])
    }
}
assign(forest[0].node)
for byte in codes.keys.sorted() where (UInt8(ascii: "a")...UInt8(ascii: "d")).contains(byte) {
    print(Character(UnicodeScalar(byte)), codes[byte]!.map { $0 ? "1" : "0" }.joined())
}

var writer = BitWriter()
for bit in message.utf8.lazy.flatMap({ codes[$0]! }) { writer.write(bit) }
print(writer.bytes.map { ($0 < 16 ? "0" : "") + String($0, radix: 16, uppercase: true) }.joined())

var decoded: [UInt8] = []
var node = forest[0].node
for i in 0..<writer.count {
    if case let .branch(l, r) = node { node = writer.bytes[i >> 3] & (1 << (7 - i & 7)) != 0 ? r : l }
    if case let .leaf(byte) = node { decoded.append(byte); node = forest[0].node }
}
print(String(decoding: decoded, as: UTF8.self), message.count, message.unicodeScalars.count, message.utf8.count, writer.bytes.count)

let table: [UInt32] = (0..<256).map { n in
    (0..<8).reduce(UInt32(n)) { c, _ in c & 1 == 1 ? 0xEDB8_8320 ^ (c >> 1) : c >> 1 }
}
let crc = ~decoded.reduce(UInt32.max) { table[Int(UInt8(truncatingIfNeeded: $0) ^ $1)] ^ ($0 >> 8) }
print(String(crc, radix: 16), crc.nonzeroBitCount, crc.byteSwapped, Int32(bitPattern: crc))
