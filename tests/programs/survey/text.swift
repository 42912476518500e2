// The operations on text and files that a survey of public scripts found. `uses:` names rows of rows.tsv.
import Foundation

var text = "Move 12" + " to 3"  // uses: String operator +
text += ","; text.append(" then")  // uses: String operator +=; String.append(_:)
let start = text.startIndex, fifth = text.index(start, offsetBy: 5)  // uses: String.startIndex; String.index(_:offsetBy:)
let word = text[start..<fifth], letter = text[start]  // uses: String.subscript(range); String.subscript(_:)
print(text.count, text.isEmpty, text.index(after: fifth) < text.endIndex)  // uses: String.count; String.isEmpty; String.index(after:); String.endIndex
print(text == "x", text < "N", word == text)  // uses: String operator ==; String operator <; StringProtocol operator ==
print(text.hasPrefix("Move"), text.hasSuffix("!"), word.hasPrefix("o"))  // uses: String.hasPrefix(_:); String.hasSuffix(_:); StringProtocol.hasPrefix(_:)
print(text.uppercased(), text.lowercased(), word.description)  // uses: String.uppercased(); String.lowercased(); Substring.description
print(text.hashValue == String(text).hashValue)  // uses: String.hashValue; String.init(_:) from String
print(String(word), String(letter))  // uses: String.init(_:) from Substring; String.init(_:) from Character
print(String(Array(text)))  // uses: Array.init(_:) from String; String.init(_:) from Array
print(String(12), String(1.5), String(describing: word))  // uses: String.init(_:) from Int; String.init(_:) from other; String.init(describing:)
print(String(255, radix: 16), String(repeating: "-", count: 3))  // uses: String.init(_:radix:uppercase:); String.init(repeating:count:)
debugPrint(["a", "b"].joined(separator: "\t"))  // uses: debugPrint(_:separator:terminator:); BidirectionalCollection.joined(separator:)
print(readLine() as Any)  // uses: readLine(strippingNewline:)

let scalar = Unicode.Scalar(UInt8(55)), digit = Character(scalar)  // uses: Unicode.Scalar.init(_:) from sized int; Character.init(_:) from Unicode.Scalar
print(String(scalar), digit.unicodeScalars.first!.value)  // uses: String.init(_:) from Unicode.Scalar; Character.unicodeScalars; Scalar.value
print(letter == "M", letter.asciiValue!, letter.description)  // uses: Character operator ==; Character.asciiValue; Character.description
print(letter.uppercased(), digit.isNumber, digit.wholeNumberValue!)  // uses: Character.uppercased(); Character.isNumber; Character.wholeNumberValue

let input = "  a,b\nc,d \n"
print(input.components(separatedBy: .newlines))  // uses: StringProtocol.components(separatedBy:); CharacterSet.newlines
print([input.trimmingCharacters(in: .whitespaces)])  // uses: StringProtocol.trimmingCharacters(in:); CharacterSet.whitespaces
print([input.trimmingCharacters(in: .whitespacesAndNewlines)])  // uses: CharacterSet.whitespacesAndNewlines
print([input.replacingOccurrences(of: ",", with: ";")])  // uses: StringProtocol.replacingOccurrences(of:with:options:range:)
print(input.contains("b\n"), String(format: "%3d %.2f", 7, 0.5))  // uses: StringProtocol.contains(_:); String.init(format:_:)
print(NSMakeRange(0, (input as NSString).length))  // uses: NSMakeRange(_:_:); NSString.length
print([input[Range(NSRange(fifth..., in: input), in: input)!]])  // uses: Range.init(_:in:); _NSRange.init(_:in:)
print(NSString(string: "~/notes").expandingTildeInPath.hasPrefix("/"))  // uses: NSString.expandingTildeInPath

let path = NSTemporaryDirectory() + "apus-\(UInt64.random(in: 0...UInt64.max)).txt"
try "one\r\ntwo\n".write(toFile: path, atomically: true, encoding: .utf8)  // uses: String.Encoding.utf8
print([try String(contentsOfFile: path)])  // uses: String.init(contentsOfFile:)
print(try String(contentsOf: URL(fileURLWithPath: path), encoding: .utf8).count)  // uses: String.init(contentsOf:encoding:); URL.init(fileURLWithPath:)
try FileManager.default.removeItem(atPath: path)
print((try? String(contentsOfFile: path, encoding: .utf8)) as Any)  // uses: String.init(contentsOfFile:encoding:)
