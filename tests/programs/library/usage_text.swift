// Uses every operation on strings and characters, and of Foundation, that a survey of public scripts found.
import Foundation

var text = "Move 12" + " to 3"
text += ","
text.append(" then")
text.append(Character("!"))
let start = text.startIndex, fifth = text.index(start, offsetBy: 5)
print(text.count, text.isEmpty, text[start], text[start..<fifth], text[text.index(after: fifth)..<text.endIndex])
print(text == "x", text < "N", text[..<fifth] == "Move ", text.hasPrefix("Move"), text.hasSuffix("!"), text[fifth...].hasPrefix("12"))
print(text.uppercased(), text.lowercased(), text.split(separator: " "), text.split(separator: ", "), text.prefix(4).description)
print(String(text.prefix(4)), String(text.first!), String(Array(text)[0...1]), String(Array("ab")), String(text))
print(String(repeating: "-", count: 3), ["a", "b"].joined(separator: "+"), text.filter { $0.isNumber })

let letter: Character = "q", scalar = Unicode.Scalar(UInt8(65))
print(letter == "q", letter.asciiValue!, letter.uppercased(), letter.description, letter.unicodeScalars.first!.value)
print(Character(scalar), String(scalar), Unicode.Scalar(UInt32(0xE9))!, Character("7").wholeNumberValue!)

let input = "  a,b\nc,d \n"
print(input.components(separatedBy: .newlines), input.components(separatedBy: ","), input.contains("b\n"))
print([input.trimmingCharacters(in: .whitespaces), input.trimmingCharacters(in: .whitespacesAndNewlines)])
print([input.replacingOccurrences(of: ",", with: ";")], String(format: "%3d %.2f", 7, 0.5))

let path = NSTemporaryDirectory() + "apus-usage-\(UInt64.random(in: 0...UInt64.max)).txt"
try! "one\r\ntwo\n".write(toFile: path, atomically: true, encoding: .utf8)
print([try! String(contentsOfFile: path, encoding: .utf8), try! String(contentsOfFile: path)])
print(try! String(contentsOf: URL(fileURLWithPath: path), encoding: String.Encoding.utf8).count)
try! FileManager.default.removeItem(atPath: path)
print((try? String(contentsOfFile: path, encoding: .utf8)) as Any)
print(NSString(string: "~/notes").expandingTildeInPath.hasSuffix("/notes"), ("/a/~" as NSString).expandingTildeInPath)

let began = Date(), tick = DispatchTime.now().uptimeNanoseconds
print(began.timeIntervalSince1970 > 1e9, began < began + 1, (began + 2).timeIntervalSince(began), DispatchTime.now().uptimeNanoseconds >= tick)

print(pow(Double(2), 10), ceil(1.2), floor(1.8), log2(8.0), cos(0.0), sin(0.0), atan2(0.0, 1))
exit(0)
