let LIMIT = 200;
var composite : Array<Bool> = Array<Bool>(repeating : false, count : LIMIT + 1);
var i : Int = 2;
while (i * i <= LIMIT)
{
	if (!composite[i])
	{
		var j = i * i;
		while (j <= LIMIT) { composite[j] = true; j += i; }
	}
	i = i + 1;
}
func nextPrime(after n : Int, result : inout Int) -> Bool
{
	var k : Int;
	k = n + 1;
	while (k <= LIMIT) { if (composite[k] == false) { result = k; return (true); } else { k += 1; } }
	return false;
}
func stats(_ v : [Int]) -> (min : Int, max : Int, mean : Double)?
{
	if (v.count == 0) { return nil; }
	let lo : Int; var hi = v[0], sum = 0;
	if (v.count > 1) { lo = v.min()!; } else { lo = v[0]; }
	for x in v { hi = x > hi ? x : hi; sum = sum &+ x; }
	return (lo, hi, Double(sum) / Double(v.count));
}
var p = 2, q = 0; var gaps = [Int]();
while (nextPrime(after : p, result : &q)) { gaps.append(q - p); p = q; }
if let s = stats(gaps) { print(s); print(s.0, s.max, s.2, separator : "|", terminator : "\n\n"); }
print(0x1F & 0b1010 | 0o17 ^ 3 << 2, ~5, -7 / 2, -7 % 2, 1_000e-3, stats([]) == nil);
