"""stats, bench, explain, report and --memory."""
import json
import re
import subprocess

from support import EXAMPLES, REJECTED, TIMEOUT_SECONDS, TRAPPED, CommandTest

COUNTERS = ["retains", "releases", "allocations", "frees", "closure_allocations", "indirect_calls", "cow_copies"]

CHAIN = """final class Node {
    let next: Node?
    init(_ next: Node?) { self.next = next }
}
var head: Node? = nil
for _ in 0..<100 { head = Node(head) }
print(head?.next != nil)
"""

SUM = """@inline(never) func sum(_ count: Int, _ term: (Int) -> Int) -> Int {
    var total = 0
    for index in 0..<count { total += term(index) }
    return total
}
let scale = Int(readLine() ?? "") ?? 1
print(sum(1000) { $0 * scale } + sum(1000) { $0 + scale })
"""


class Stats(CommandTest):
    def counts(self, *words, **options):
        self.apus("stats", "--json=counts.json", *words, **options)
        return self.read_json("counts.json")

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
        self.assertRegex(table, r" 999 +14 \| shapes\.append\(shape\)")

    def test_specialization_removes_two_thousand_indirect_calls(self):
        self.assertEqual(self.counts(self.write(SUM))["indirect_calls"], 0)
        self.assertEqual(self.counts("--disable=closures", "script.swift")["indirect_calls"], 2000)

    def test_counts_come_after_a_trap_or_exit(self):
        for ending, status in (('fatalError("stop")', TRAPPED), ("exit(5)", 5)):
            with self.subTest(ending):
                script = self.write(f"import Glibc\n{CHAIN}{ending}\n")
                self.assertGreaterEqual(self.counts(script, status=status)["allocations"], 100)


class Bench(CommandTest):
    def variants(self, *words, **options):
        self.apus("bench", "--runs=1", "--json=bench.json", *words, **options)
        return self.read_json("bench.json")["variants"]

    def test_the_default_comparison(self):
        default, other = self.variants(self.write(SUM))
        self.assertEqual((default["name"], other["name"]), ("default", "without=closures"))
        self.assertLess(default["counts"]["indirect_calls"], other["counts"]["indirect_calls"])
        self.assertEqual(other["default_speedup"]["verdict"], "too few runs to tell")
        self.assertLessEqual({"median_seconds", "compile_seconds"}, default.keys())

    def test_ablate_has_each_optional_pass_and_group(self):
        listed = re.findall(r"(?m)^  (\S+) (?!.*\(required\))", self.apus("passes").stdout)
        names = [variant["name"] for variant in self.variants("--ablate", "-e", "print(1)")]
        self.assertCountEqual(names, ["default", *(f"without={name}" for name in listed)])

    def test_every_run_gets_the_input(self):
        script = "var count = 0\nwhile readLine() != nil { count += 1 }\nprecondition(count == 100_000)"
        self.assertEqual(len(self.variants("-e", script, stdin="line\n" * 100_000)), 2)

    def test_input_that_never_ends_is_not_waited_for(self):
        process = self.start("bench", "--runs=1", "-e", "print(1)", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 0)

    def test_different_outputs_fail(self):
        process = self.apus("bench", "-e", "print(Int.random(in: 0..<Int.max))", status=REJECTED)
        self.assertIn("differs", process.stderr)

    def test_a_trap_is_shown(self):
        self.assertIn("Fatal error: stop", self.apus("bench", "-e", 'fatalError("stop")', status=TRAPPED).stderr)

    def test_a_missing_swiftc_is_reported(self):
        tools = self.folder / "tools"
        tools.mkdir()
        for tool in ("as", "ld"):
            (tools / tool).symlink_to(f"/usr/bin/{tool}")
        self.environment["PATH"] = str(tools)
        process = self.apus("bench", "--against=swiftc", "--runs=1", "-e", "print(1)")
        self.assertIn("swiftc is not installed", process.stderr)
        self.assertEqual(list(self.temporary.iterdir()), [])


class Explain(CommandTest):
    def test_each_closure_has_a_remark(self):
        process = self.apus("explain", "--json=remarks.json", self.write(SUM))
        closures = [remark for remark in self.read_json("remarks.json")["remarks"] if remark["kind"] == "closure"]
        self.assertLessEqual({(7, 17, False), (7, 44, False)},
                             {(remark["line"], remark["column"], remark["missed"]) for remark in closures})
        self.assertIn("script.swift:7:17: remark: ", process.stdout)


class Report(CommandTest):
    def test_the_script_stays_text(self):
        source = SUM + 'print("</script><!--<script>")\n'
        self.apus("report", "--runs=1", "-o", "report.html", self.write(source))
        page = (self.folder / "report.html").read_text(encoding="utf-8")
        data = json.loads(re.search(r'(?s)id="data">(.*?)</script>', page)[1])
        self.assertEqual(data["source"], source)
        self.assertNotIn("<!--", page)
        self.assertEqual(len(data["variants"]), 2)
        self.assertEqual(data["functions"]["main"]["steps"][-1]["pass"], "retain-release")


class Collector(CommandTest):
    def setUp(self):
        super().setUp()
        probe = self.start("--memory=gc", "-e", "", stderr=subprocess.PIPE)
        if b"libgc-dev" in probe.communicate(timeout=TIMEOUT_SECONDS)[1]:
            self.skipTest("built without the collector")

    def test_a_program_runs_unchanged(self):
        self.assertEqual(self.apus("--memory=gc", EXAMPLES / "undo_history.swift").stdout, "499500\n")

    def test_code_that_observes_releases_is_refused(self):
        for member in ("deinit { print(1) }", "weak var other: Node?"):
            with self.subTest(member):
                script = self.write(f"final class Node {{\n{member}\n}}\nprint(Node())\n")
                self.assertIn("script.swift:2:", self.apus("--memory=gc", script, status=REJECTED).stderr)
