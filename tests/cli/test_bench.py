"""bench, and the page that report makes of it."""
import json
import re
import subprocess

from support import REJECTED, SUM, TIMEOUT_SECONDS, TRAPPED, CommandTest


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


class Report(CommandTest):
    def test_the_script_stays_text(self):
        source = SUM + 'print("</script><!--<script>")\n'
        self.apus("report", "--runs=1", "-o", "report.html", self.write(source))
        page = (self.folder / "report.html").read_text(encoding="utf-8")
        data = json.loads(re.search(r'(?s)id="data">(.*?)</script>', page)[1])
        self.assertEqual(data["source"], source)
        self.assertNotIn("<!--", page)
        self.assertEqual(len(data["variants"]), 2)
        self.assertEqual({row["line"]: row["indirect_calls"] for row in data["variants"][1]["lines"]}[3], 2000)
        texts = [step["text"] for step in data["functions"]["main"]["steps"]]
        self.assertGreater(len(texts), 2)
        self.assertTrue(all(before != after for before, after in zip(texts, texts[1:])))
