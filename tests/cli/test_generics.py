"""What unspecialized code, existentials and the specializer promise, seen in the IR and the counts."""
import re

from support import TRAPPED, CommandTest

MODES = ("-O0", "--disable=generics", "-O2")

FIVE_TYPES = """@inline(never) func twice<T>(_ value: T) -> [T] { [value, value] }
print(twice(1), twice("a"), twice(2.5), twice([true]), twice((1, "b")))
"""

APPENDS = """protocol Log { var lines: [Int] { get set }; subscript(page: Int) -> [Int] { get set } }
struct Paper: Log {
    var lines: [Int] = [], pages: [[Int]] = [[]]
    subscript(page: Int) -> [Int] { get { pages[page] } _modify { yield &pages[page] } }
}
class Base { var lines: [Int] = [] }
class Watched: Base { override var lines: [Int] { didSet { changes += 1 } } }
@inline(never) func addLine<L: Log>(_ log: inout L, _ n: Int) { log.lines.append(n); log[0].append(n) }
@inline(never) func addToFirst<C: MutableCollection>(_ rows: inout C, _ n: Int) where C.Element == [Int] {
    rows[rows.startIndex].append(n)
}
var changes = 0, paper = Paper(), erased: any Log = Paper(), rows: [[Int]] = [[]], table: [String: [Int]] = [:]
let objects = [Base(), Watched()]
for n in 0..<Int(readLine()!)! {
    addLine(&paper, n)
    erased.lines.append(n)
    for object in objects { object.lines.append(n) }
    addToFirst(&rows, n)
    table["key", default: []].append(n)
}
print(paper.lines.count, paper[0].count, erased.lines.count, objects[1].lines.count, changes, rows[0].count)
"""

# Each turn holds several values of 512 bytes, which would add up to gigabytes of stack.
LONG_LOOP = """struct Eight<T> { var parts: (T, T, T, T, T, T, T, T); init(_ x: T) { parts = (x, x, x, x, x, x, x, x) } }
@inline(never) func pass<T>(_ value: T) -> T? { value }
@inline(never) func shuffle<T>(_ first: T, _ second: T, turns: Int) -> T {
    var (a, b) = (first, second)
    for _ in 0..<turns {
        let pair = (b, pass(a))
        guard let other = pair.1 else { continue }
        (a, b) = (pair.0, other)
    }
    return a
}
print(shuffle(Eight(Eight(1)), Eight(Eight(2)), turns: 3_000_001).parts.7.parts.7)
"""

EXISTENTIALS = """protocol Shape { var area: Int { get } }
struct Small: Shape { var width = 2, height = 3; var area: Int { width * height } }
struct Large: Shape { var sides = (1, 2, 3, 4, 5, 6); var area: Int { sides.5 } }
@inline(never) func make(_ large: Bool) -> any Shape { large ? Large() : Small() }
let large = readLine() == "large"
var total = 0
for _ in 0..<1000 { total += make(large).area }
print(total)
"""

OVERLAPS = {
    "a global": "var n = 1\nfunc add(to x: inout Int) { x += n }\nadd(to: &n)\n",
    "a property": "class C { var n = 1 }\nfunc add(_ x: inout Int, _ c: C) { x += c.n }\nlet c = C(); add(&c.n, c)\n",
    "a captured variable": "func run() { var n = 1; var get = { 0 }\nget = { n }\n"
                           "func add(_ x: inout Int) { x += get() }; add(&n) }\nrun()\n",
}

GROWING = """struct Pair<T> { var left: T, right: T }
func nest<T>(_ value: T, _ n: Int) -> Int { n == 0 ? "\\(T.self)".count : nest([value], n - 1) }
func widen<T>(_ value: T, _ n: Int) -> Int { n == 0 ? MemoryLayout<T>.size : widen(Pair(left: value, right: value), n - 1) }
let depth = Int(readLine()!)!
print(nest(1, depth), widen(1, depth / 20))
"""

FOLDS = """protocol Shape { func area() -> Int }
struct Square: Shape { func area() -> Int { 4 } }
struct Circle: Shape { func area() -> Int { 3 } }
class Animal { func legs() -> Int { 4 } }
class Bird: Animal { override func legs() -> Int { 2 } }
func hidden() -> some Shape { Square() }
func number<T>(_ value: T) -> Int { value as? Int ?? 0 }
let shapes: [any Shape] = [Square(), Circle()], animals = [Animal(), Bird()]
var total = 0
for i in 0..<1000 { total += shapes[i % 2].area() + animals[i % 2].legs() + hidden().area() + number(i) + number(0.5) }
print(total)
"""


class Unspecialized(CommandTest):
    def bodies(self, name, *words):
        return re.findall(rf'(?m)^func @"?{name}\b.*', self.apus("ir", "--stage=lowered", *words).stdout)

    def test_five_types_share_one_body(self):
        script = self.write(FIVE_TYPES)
        self.assertEqual([len(self.bodies("twice", mode, script)) for mode in MODES], [1, 1, 5])

    def test_appending_in_place_copies_nothing(self):
        for mode in MODES:
            with self.subTest(mode):
                output = self.apus(mode, self.write(APPENDS), stdin="1000").stdout
                self.assertEqual(output, "1000 1000 1000 1000 1000 1000\n")
                counts = self.counts(mode, self.write(APPENDS), stdin="1000")
                self.assertEqual(counts["cow_copies"], 0)
                self.assertLess(counts["allocations"], 200)

    def test_a_loop_over_values_of_run_time_size_takes_constant_stack(self):
        for mode in MODES[:2]:
            with self.subTest(mode):
                self.assertEqual(self.apus(mode, self.write(LONG_LOOP)).stdout, "2\n")

    def test_only_large_existentials_are_boxed(self):
        small, large = (self.counts("-O0", self.write(EXISTENTIALS), stdin=size) for size in ("small", "large"))
        self.assertEqual(large["allocations"] - small["allocations"], 1000)

    def test_overlapping_accesses_trap(self):
        for name, source in OVERLAPS.items():
            for mode in ("-O0", "-O2"):
                with self.subTest(name, mode=mode):
                    stderr = self.apus(mode, self.write(source), status=TRAPPED).stderr
                    self.assertIn("script.swift:2: Fatal error: Simultaneous accesses", stderr)

    def test_specialization_stops_and_generic_code_goes_on(self):
        script = self.write(GROWING)
        self.assertEqual(self.apus(script, stdin="300").stdout, f"{3 + 7 * 300} {8 << 15}\n")
        for name in ("nest", "widen"):
            bodies = self.bodies(name, script)
            self.assertLess(len(bodies), 20)
            self.assertEqual(sum(body.startswith(f"func @{name}<T>") for body in bodies), 1)

    def test_casts_fold_and_dynamic_calls_become_direct(self):
        script = self.write(FOLDS)
        self.assertEqual(self.apus(script).stdout, "510000\n")
        self.assertGreaterEqual(self.counts("-O0", script)["indirect_calls"], 2000)
        self.assertLess(self.counts(script)["indirect_calls"], 10)
        self.assertIn("checked_cast", self.apus("ir", "-O0", script).stdout)
        self.assertNotIn("checked_cast", self.apus("ir", script).stdout)
