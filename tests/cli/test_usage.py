"""Commands, options and their documentation."""
import json
import re
from pathlib import Path

from support import APUS, EXAMPLES, LEAKED, REJECTED, ROOT, TRAPPED, USAGE, CommandTest

ECHO = 'print(CommandLine.arguments.dropFirst().joined(separator: "|"))\n'
ADDER = "@inline(never) func add(_ a: Int, _ b: Int) -> Int { a + b }\nprint(add(CommandLine.arguments.count, 2))\n"


class Running(CommandTest):
    def test_words_after_the_script_are_its_own(self):
        self.assertEqual(self.apus("-O0", self.write(ECHO), "--help", "a b", "-e").stdout, "--help|a b|-e\n")

    def test_code_on_the_command_line_and_standard_input(self):
        self.assertEqual(self.apus("-e", ECHO, "a", "b").stdout, "a|b\n")
        self.assertEqual(self.apus("run", "-", "a", stdin=ECHO).stdout, "a\n")

    def test_shebang(self):
        self.environment["PATH"] = f"{Path(APUS).parent}:{self.environment['PATH']}"
        self.assertEqual(self.execute(EXAMPLES / "hello.swift", "Ada").stdout, "Hello, Ada!\n")

    def test_the_scripts_exit_status_is_kept(self):
        self.assertEqual(self.apus("-e", "import Glibc\nprint(1)\nexit(9)", status=9).stdout, "1\n")

    def test_a_trap_follows_the_output(self):
        process = self.apus(self.write("print(1)\nprint([1][CommandLine.arguments.count])\n"), status=TRAPPED)
        self.assertEqual(process.stdout, "1\n")
        self.assertIn("script.swift:2: Fatal error: ", process.stderr)

    def test_check_runs_nothing(self):
        self.assertEqual(self.apus("check", "-e", "print(1)").stdout, "")
        self.assertIn("<code>:1:7: error: ", self.apus("check", "-e", "print(missing)", status=REJECTED).stderr)

    def test_a_typo_is_one_error(self):
        for code in ("let a = missing\nprint(a + 1)", "func f() { var a = missing; a.b = 1 }"):
            self.assertEqual(self.apus("check", "-e", code, status=REJECTED).stderr.count("error:"), 1, code)

    def test_time_phases(self):
        self.assertRegex(self.apus("--time-phases", "-e", "print(1)").stderr, r"(?s)check .*  ownership .*total ")

    def test_build_writes_a_program_that_needs_no_script(self):
        self.apus("build", self.write(ECHO), "-o", "tool")
        (self.folder / "script.swift").unlink()
        self.assertEqual(self.execute("./tool", "run", "--help").stdout, "run|--help\n")

    def test_examples(self):
        self.assertEqual(self.apus(EXAMPLES / "word_frequency.swift", "1", stdin="A b, a.\n").stdout, "2 a\n")
        self.assertIn("92 solutions", self.apus(EXAMPLES / "queens.swift").stdout)
        self.assertEqual(self.apus(EXAMPLES / "pipeline.swift").stdout, "1116132537\n")
        self.assertEqual(self.apus(EXAMPLES / "undo_history.swift").stdout, "499500\n")
        self.assertIn("Button", self.apus("--check-leaks", EXAMPLES / "leak.swift", status=LEAKED).stderr)


class Listings(CommandTest):
    def test_passes_has_the_fixed_names(self):
        names = re.findall(r"^  (\S+)", self.apus("passes").stdout, re.MULTILINE)
        for name in ("closure-specialize", "generic-specialize", "inline", "semantic-arc", "epilogue-arc",
                     "address-lowering", "closures", "arc", "generics"):
            self.assertIn(name, names)

    def test_ir_of_every_stage_reads_back(self):
        for stage in ("raw", "optimized", "lowered"):
            with self.subTest(stage):
                listing = self.apus("ir", f"--stage={stage}", self.write(ADDER)).stdout
                self.assertIn("add", self.apus("opt", "--verify", self.write(listing, "listing.air")).stdout)

    def test_ir_of_one_function(self):
        listing = self.apus("ir", "--function=add", self.write(ADDER)).stdout
        self.assertEqual(len(re.findall(r"^\}", listing, re.MULTILINE)), 1)
        self.apus("ir", "--function=absent", "script.swift", status=USAGE)

    def test_swifts_spellings_of_the_levels(self):
        listings = [self.apus("ir", level, self.write(ADDER)).stdout for level in ("-O", "-O2", "-Onone", "-O0")]
        self.assertEqual(listings[::2], listings[1::2])
        self.assertNotEqual(listings[0], listings[2])

    def test_json_on_standard_output(self):
        for words, key in ((["stats"], "retains"), (["explain"], "remarks"), (["bench", "--runs=1"], "variants")):
            self.assertIn(key, json.loads(self.apus(*words, "--json=-", "-e", "").stdout))

    def test_ir_after_a_pass(self):
        self.assertIn("// after ownership\n", self.apus("ir", "--after=ownership", self.write(ADDER)).stdout)


class Mistakes(CommandTest):
    def test_each_names_its_cause(self):
        script = self.write("print(1)\n")
        for words, cause in [
            ([], "Usage:"),
            (["run"], "no script"),
            (["absent.swift"], "cannot read 'absent.swift': No such file"),
            (["stat", script], "'stat' is neither a command nor a file"),
            (["--fast", script], "unknown option '--fast'"),
            (["-O3", script], "-O takes 0|2"),
            (["--disable"], "--disable needs a value"),
            (["--verify=yes", script], "--verify takes no value"),
            (["--disable=inlin", script], "no pass or group named 'inlin'"),
            (["--disable=address-lowering", script], "required pass"),
            (["--by=line", script], "--by does not apply"),
            (["bench", "--runs=0", script], "--runs takes a number"),
            (["check", script, "more"], "unexpected 'more'"),
            (["build", script], "needs -o PATH"),
            (["build", "-o", script, script], "would destroy the script"),
            (["stats", "--json=absent/counts.json", script], "cannot write 'absent/counts.json'"),
            (["cache", "empty"], "takes 'clear'"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.apus(*words, status=USAGE).stderr)


class Help(CommandTest):
    def test_version(self):
        self.assertRegex(self.apus("--version").stdout, r"^apus \d+\.\d+\.\d+\n$")

    def test_help_is_a_command_too(self):
        self.assertEqual(self.apus("help").stdout, self.apus("--help").stdout)
        self.assertEqual(self.apus("help", "stats").stdout, self.apus("stats", "--help").stdout)

    def test_every_command_and_option_is_documented(self):
        commands = re.findall(r"^  ([a-z]+) ", self.apus("--help").stdout, re.MULTILINE)
        self.assertIn("stats", commands)
        options = {option for command in commands
                   for option in re.findall(r"--[a-z-]+", self.apus(command, "--help").stdout)}
        for page in ("docs/command-line.md", "packaging/apus.1"):
            text = (ROOT / page).read_text(encoding="utf-8").replace("\\-", "-")
            self.assertEqual([word for word in [*commands, *options] if word not in text], [], page)

    def complete(self, line):
        script = ('source "$1"; COMP_LINE="$2 $3"; COMP_POINT=${#COMP_LINE}; COMP_WORDS=("$2" $3); '
                  'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _apus "$2"; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, "bash", ROOT / "packaging/completion.bash", APUS, line).stdout.split()

    def test_completion(self):
        self.assertEqual(self.complete("expl"), ["explain"])
        self.assertEqual(self.complete("stats --b"), ["--by="])
        self.assertEqual(self.complete("stats --by=f"), ["function"])
        self.assertEqual(self.complete("--disable=inline,generics"), ["inline,generics"])
