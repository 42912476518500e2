"""--check-leaks and --memory=gc."""
import os
import subprocess

from support import EXAMPLES, LEAKED, REJECTED, TIMEOUT_SECONDS, USAGE, CommandTest

CYCLES = """final class Owner { var action: () -> Int = { 0 }, weight = 1 }
@inline(never) func tie(_ number: Int) -> Owner {
    let owner = Owner()
    owner.action = { owner.weight * number }
    return owner
}
var total = 0
for number in 0..<Int(CommandLine.arguments[1])! { total += tie(number).action() }
print(total)
"""

SURVIVORS = """final class Leaf { let text: String; init(_ number: Int) { text = "a leaf with the number \\(number)" } }
indirect enum List { case end, link(Leaf, List) }
let pairs = (0..<1000).map { (leaf: Optional(Leaf($0)), action: { [leaf = Leaf($0)] in leaf.text }) }
let boxed: [Any] = (0..<1000).map { List.link(Leaf($0), .end) }
var garbage = 0
for number in 0..<1_000_000 { garbage += [Leaf(number)].map(\\.text.utf8.count)[0] }
if case .link(let leaf, _)? = boxed[7] as? List { print(pairs[5].leaf!.text, pairs[6].action(), leaf.text, garbage) }
"""


class Leaks(CommandTest):
    def test_the_objects_and_a_cycle_are_named(self):
        process = self.apus("--check-leaks", self.write(CYCLES), "3", status=LEAKED)
        self.assertEqual(process.stdout, "3\n")
        self.assertEqual([" ".join(line.split()) for line in process.stderr.splitlines()], [
            "apus: 6 objects leaked",
            "3 Owner, made at script.swift:3",
            "3 closure in tie, made at script.swift:4",
            "One cycle among them:",
            "Owner, made at script.swift:3, whose 'action' holds",
            "closure in tie, made at script.swift:4, which captures",
            "the first again. Make one of these references weak or unowned."])

    def test_exit_tells_cycles_from_what_is_in_use(self):
        script = self.write(f"import Glibc\n{CYCLES}var kept = (0...total).map {{ _ in Owner() }}\n"
                            "kept.append(Owner())\nkept.sort { _, _ in exit(0) }\nprint(kept)\n")
        self.assertIn("apus: 6 objects leaked", self.apus("--check-leaks", script, "3", status=LEAKED).stderr)
        self.assertEqual(self.apus("--check-leaks", script, "0").stderr, "")

    def test_an_unowned_capture_mends_it(self):
        script = self.write(CYCLES.replace("{ owner.weight", "{ [unowned owner] in owner.weight")
                            .replace("total += tie(number).action()", "_ = tie(number)"))
        self.assertEqual(self.apus("--check-leaks", script, "3").stderr, "")


class Collector(CommandTest):
    def setUp(self):
        super().setUp()
        probe = self.start("--memory=gc", "-e", "", stderr=subprocess.PIPE)
        if b"libgc-dev" in probe.communicate(timeout=TIMEOUT_SECONDS)[1]:
            self.skipTest("built without the collector")

    def test_ten_million_cycles_are_reclaimed(self):
        process = self.start("--memory=gc", self.write(CYCLES), "10000000", stdout=subprocess.PIPE)
        self.assertEqual(process.stdout.read(), b"49999995000000\n")
        kilobytes = os.wait4(process.pid, 0)[2].ru_maxrss
        self.assertLess(kilobytes, 100_000)

    def test_what_is_in_use_survives_collections(self):
        script = self.write(SURVIVORS)
        for level in ("-O0", "-O2"):
            self.assertEqual(self.apus("--memory=gc", level, script).stdout,
                             "a leaf with the number 5 a leaf with the number 6 a leaf with the number 7 28888890\n")

    def test_only_arrays_are_counted(self):
        rows = self.counts("--memory=gc", "--by=type", EXAMPLES / "undo_history.swift")["rows"]
        rows = {row["name"]: row for row in rows}
        self.assertEqual([rows["Shape"][name] for name in ("allocations", "retains", "releases")], [1000, 0, 0])
        self.assertEqual(rows["storage of [Shape]"]["cow_copies"], 999)

    def test_code_that_observes_releases_is_refused(self):
        for member in ("deinit { print(1) }", "weak var other: Node?", "unowned var other: Node? = nil",
                       "func test() { var node = self; print(isKnownUniquelyReferenced(&node)) }"):
            with self.subTest(member):
                script = self.write(f"final class Node {{\n{member}\n}}\nprint(Node())\n")
                self.assertIn("script.swift:2:", self.apus("--memory=gc", script, status=REJECTED).stderr)

    def test_it_is_a_variant_of_bench(self):
        self.assertIn("memory=gc", self.apus("bench", "--memory=gc", "--runs=1", "-e", "print(1)").stdout)

    def test_there_are_no_leaks_to_check(self):
        self.assertIn("cannot be used", self.apus("--memory=gc", "--check-leaks", "-e", "", status=USAGE).stderr)
