// When a base is read, relative to its indices and arguments.
var log = [String]()
func t(_ s: String) -> Int { log.append(s); return 0 }
class C { var a = [0]; var p: Int { get { t("get") } set { _ = t("set") } }; subscript(i: Int) -> Int { get { t("sget") } set { _ = t("sset") } } }
func c() -> C { _ = t("c"); return C() }
c().a[t("i")] = t("v"); c().p += t("r"); c()[t("i")] += t("r")
var o: C? = nil; o?.a[t("no")] = t("no2"); o = C(); o?[t("i")] = t("v")
var x = 1; x += { x = 10; return 1 }(); print(x)
var arr = [1]; func grow() -> Int { arr.append(5); return 1 }; arr[0] = grow(); arr[0] += grow(); arr.append(grow()); print(arr, arr.count + grow(), arr.count)
var y = 1; func inc() -> Int { y += 1; return y }; print(y + inc(), inc() + y, [y, inc()], (y, inc()), "\(y)\(inc())", y * inc() + y)
struct S { var v = 1; func f(_ n: Int) -> Int { v + n }; var w: [Int] { [v] }; subscript(i: Int) -> Int { v } }; var s = S(); func ch() -> Int { s.v += 10; return 0 }; print(s.f(ch()), s[ch()], s.w[ch()], arr[grow() * 0 + arr.count - 1])
var fn = { (n: Int) in 1 }; func re() -> Int { fn = { _ in 2 }; return 0 }; print(fn(re()))
var ob = C(); func sw() -> Int { ob = C(); return 7 }; let old = ob; ob.a[0] = sw(); print(old.a, ob.a)
var os: S? = S(); func nl() -> Int { os = S(v: 5); return 3 }; os!.v += nl(); print(os as Any)
print(log)
