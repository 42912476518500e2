"""What explain says of closures and retains."""
from support import EXAMPLES, SUM, CommandTest

KEPT = """final class Button { var onClick: () -> Int = { 0 } }
var handlers: [() -> Int] = []
@inline(never) func install(_ button: Button, _ handler: @escaping () -> Int) { button.onClick = handler }
@inline(never) func adder(_ amount: Int) -> (Int) -> Int { { $0 + amount } }
@inline(never) func prepare(_ button: Button, _ size: Int) {
    var clicks = size
    install(button) { clicks += 1; return clicks }
    handlers.append { size }
}
func unused() -> [Int] { [1].map { $0 + 1 } }
let button = Button()
for size in 0...CommandLine.arguments.count { prepare(button, size) }
print(button.onClick(), handlers.count, (1...3).map(adder).count)
"""


class Explain(CommandTest):
    def remarks(self, kind, *words):
        self.printed = self.apus("explain", "--json=remarks.json", *words).stdout
        return [remark for remark in self.read_json("remarks.json")["remarks"] if remark["kind"] == kind]

    def test_each_closure_has_one_remark(self):
        remarks = self.remarks("closure", self.write(SUM))
        self.assertEqual([(remark["line"], remark["column"], remark["missed"]) for remark in remarks],
                         [(7, 17, False), (7, 44, False)])
        self.assertIn("script.swift:7:17: remark: closure is specialized into 'sum'", self.printed)

    def test_what_stays_on_the_heap_says_where_it_escapes(self):
        causes = {remark["line"]: (remark["cause"]["line"], remark["cause"]["message"])
                  for remark in self.remarks("closure", self.write(KEPT)) if "heap" in remark["message"]}
        self.assertEqual(causes, {4: (4, "it is returned from 'adder'"),
                                  6: (7, "it is captured by a closure that is left on the heap"),
                                  7: (3, "it is stored in the property 'Button.onClick'"),
                                  8: (8, "it is stored in a collection")})

    def test_a_chain_says_which_steps_make_arrays(self):
        script = self.write("""func sums(_ values: [Int]) -> (Int, Int) {
    var seen = 0
    let fused = values.map { $0 * 2 }.reduce(0, +)
    let apart = values.map { seen += $0; return $0 }.reduce(0) { $0 + $1 * seen }
    return (fused, apart)
}
print(sums([1, 2]))
""")
        self.assertEqual([(remark["line"], remark["missed"]) for remark in self.remarks("chain", script)], [(3, False), (4, True)])
        self.assertIn("note: one step writes what another uses", self.printed)

    def test_a_closure_that_never_runs(self):
        (remark,) = [remark for remark in self.remarks("closure", self.write(KEPT)) if remark["line"] == 10]
        self.assertIn("is removed", remark["message"])

    def test_passes_that_are_off_are_named_as_the_reason(self):
        script = self.write(f"{SUM[:SUM.index('let scale')]}func scaled(_ k: Int) -> Int {{ sum(9) {{ $0 * k }} }}\n"
                            "print(scaled(CommandLine.arguments.count))\n")
        (remark,) = self.remarks("closure", "-O0", script)
        self.assertIn("turned off", remark["cause"]["message"])

    def test_a_retain_that_is_cancelled_has_no_reason(self):
        script = self.write("final class Node {}\n@inline(never) func exchange(_ nodes: inout [Node], _ i: Int) {\n"
                            "    let saved = nodes[i]; nodes[i] = nodes[0]; nodes[0] = saved\n}\n"
                            "var nodes = [Node(), Node()]\nexchange(&nodes, 1)\n")
        self.assertEqual(self.remarks("retain", script), [])
        self.assertEqual({remark["line"] for remark in self.remarks("retain", "--disable=pair-counts", script)}, {3})

    def test_a_retain_has_a_reason(self):
        script = self.write("final class Node {}\nlet node = Node()\nvar nodes: [Node] = []\n"
                            "for _ in 0..<9 { nodes.append(node) }\nprint(nodes.count, node)\n")
        self.assertRegex("".join(remark["message"] for remark in self.remarks("retain", script) if remark["line"] == 4),
                         r"is retained: \w")

    def test_copy_on_write_is_named_only_where_storage_may_be_shared(self):
        def lines(*words):
            return [remark["line"] for remark in self.remarks("retain", *words) if "is shared" in remark["message"]]
        self.assertIn(14, lines(EXAMPLES / "undo_history.swift"))
        self.assertEqual(lines("-e", "final class Node {}\nvar nodes: [Node] = []\n"
                                     "for _ in 0..<9 { nodes.append(Node()) }\nprint(nodes.count)"), [])

    def test_the_library_keeps_its_private_names(self):
        self.remarks("closure", "-e", "print(CommandLine.arguments.sorted { $0.count < $1.count })")
        self.assertNotRegex(self.printed, r"['.]_")
