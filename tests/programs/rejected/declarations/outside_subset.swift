// Well-known types that Apus lacks are refused by name.
struct Record: Codable {} // unsupported: 'Codable'
func read(_ p: UnsafePointer<Int>) {} // unsupported: 'UnsafePointer'
