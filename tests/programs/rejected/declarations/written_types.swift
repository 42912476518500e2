// Types that do not exist or do not meet their requirements.
struct Plain {}
func a(_ x: Missing) {} // error: no type named 'Missing'
func b(_ x: Set<Plain>) {} // error: must conform to 'Hashable'
func c(_ x: [Plain: Int]) {} // error: must conform to 'Hashable'
func d(_ x: Array) {} // error: needs generic arguments
func e(_ x: Array<Int, Int>) {} // error: generic arguments
func f<T: Sequence>(_ x: T) where T.Item == Int {} // error: no member type 'Item'
func g<T: Plain>(_ x: T) {} // error: not a protocol or class
func h(_ x: any Plain) {} // error: needs a protocol
extension (Int, Int) {} // error: cannot be extended
