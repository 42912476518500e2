"""The counts of small programs, worked out by hand."""
from support import EXAMPLES, ROOT, SUM, TRAPPED, CommandTest

COUNTERS = ["retains", "releases", "allocations", "frees", "closure_allocations", "indirect_calls", "cow_copies"]

CHAIN = """final class Node {
    let next: Node?
    init(_ next: Node?) { self.next = next }
}
var head: Node? = nil
for _ in 0..<100 { head = Node(head) }
print(head?.next != nil)
"""

SHARED_ELEMENT = """final class Node { var value = 0 }
let shared = Node()
var nodes: [Node] = []
nodes.reserveCapacity(100)
for _ in 0..<100 { nodes.append(shared) }
var copy = nodes
copy[0] = Node()
@inline(never) func same(_ a: [Node], _ b: [Node]) -> Bool { a[0] === b[0] }
if same(nodes, copy) { print("same") }
"""

COUNTER_CLOSURES = """@inline(never) func counter() -> () -> Int {
    var count = 0
    return { count += 1; return count }
}
var counters: [() -> Int] = []
counters.reserveCapacity(10)
for _ in 0..<10 { counters.append(counter()) }
var total = 0
for _ in 0..<5 { for next in counters { total += next() } }
precondition(total == 150)
"""


class Stats(CommandTest):
    def test_the_script_keeps_standard_output(self):
        process = self.apus("stats", self.write(CHAIN))
        self.assertEqual(process.stdout, "true\n")
        self.assertRegex(process.stderr, r"(?m)^allocations +\d+$")

    def test_a_hundred_nodes_are_a_hundred_allocations(self):
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                counts = self.counts(level, "--by=type", self.write(CHAIN))
                (nodes,) = [row for row in counts["rows"] if row["name"] == "Node"]
                self.assertEqual((nodes["allocations"], nodes["frees"]), (100, 100))
                self.assertEqual(counts["live_at_exit"], 0)
                self.assertEqual(counts["allocations"] + counts["retains"], counts["releases"])

    def test_rows_add_up_to_the_totals(self):
        for grouping in ("line", "function", "type"):
            with self.subTest(grouping):
                counts = self.counts(f"--by={grouping}", EXAMPLES / "undo_history.swift")
                for name in COUNTERS:
                    self.assertEqual(sum(row[name] for row in counts["rows"]), counts[name], name)

    def test_the_costliest_line_comes_first_with_its_source(self):
        table = self.apus("stats", "--by=line", EXAMPLES / "undo_history.swift").stderr.split("\n\n")[1]
        self.assertRegex(table.splitlines()[1], r" 999 +14 \| shapes\.append\(shape\)")

    def test_specialization_removes_two_thousand_indirect_calls(self):
        self.assertEqual(self.counts(self.write(SUM))["indirect_calls"], 0)
        self.assertEqual(self.counts("--disable=closures", "script.swift")["indirect_calls"], 2000)

    def test_counts_come_after_a_trap_or_exit(self):
        for ending, status in (('fatalError("stop")', TRAPPED), ("exit(5)", 5)):
            with self.subTest(ending):
                script = self.write(f"import Glibc\n{CHAIN}{ending}\n")
                self.assertGreaterEqual(self.counts(script, status=status)["allocations"], 100)

    def test_an_array_and_its_copy(self):
        # Two nodes of 16 bytes and two buffers of 24 + 800. Each buffer retains the node 100 times, and
        # `copy` retains the first buffer.
        expected = {"retains": 201, "releases": 205, "allocations": 4, "frees": 4, "closure_allocations": 0,
                    "indirect_calls": 0, "cow_copies": 1, "live_at_exit": 0, "peak_bytes": 1680}
        self.assertEqual(self.counts(self.write(SHARED_ELEMENT)), expected)
        self.assertEqual(self.counts("--check-leaks", "script.swift"), expected)

    def test_the_runtimes_work_goes_to_the_line_that_caused_it(self):
        rows = {row["line"]: row for row in self.counts("--by=line", self.write(SHARED_ELEMENT))["rows"]}
        self.assertEqual(rows[5]["retains"], 100)
        self.assertEqual((rows[7]["cow_copies"], rows[7]["allocations"]), (1, 2))
        self.assertGreaterEqual(rows[7]["retains"], 100)

    def test_closures_that_escape(self):
        # Each counter is a box and a context. One buffer holds them, and each is called five times.
        counts = self.counts("--disable=closures", "--by=function", self.write(COUNTER_CLOSURES))
        self.assertEqual([counts[name] for name in ("allocations", "closure_allocations", "indirect_calls")],
                         [21, 20, 50])
        self.assertEqual({row["name"]: row["allocations"] for row in counts["rows"] if row["allocations"]},
                         {"counter": 20, "main": 1})

    def test_reported_programs_stay_near_their_ideal(self):
        for name, counter, limit in (("readonly_walk", "retains", 5000), ("stored_closure_pipeline", "allocations", 200),
                                     ("rebind_append", "allocations", 200), ("enum_payload_append", "allocations", 200)):
            with self.subTest(name):
                self.assertLess(self.counts(ROOT / f"tests/programs/reported/{name}.swift")[counter], limit)

    def test_a_queue_counts_alike_on_both_heaps(self):
        script = self.write("var queue = Array(0..<1_000_000)\nvar sum = 0\n"
                            "while !queue.isEmpty { sum += queue.removeFirst() }\nprecondition(sum == 499_999_500_000)")
        self.assertEqual(self.counts(script), self.counts("--check-leaks", script))
