"""Signals, broken output, a broken toolchain, and the code cache."""
import signal
import subprocess
import time
from pathlib import Path

from support import FAULT, TIMEOUT_SECONDS, CommandTest

ENDLESS_OUTPUT = 'while true { print("y") }'
LARGE_PROGRAM = "".join(f"@inline(never) func f{i}(_ a: [Int]) -> [Int] {{ a.map {{ $0 * {i} }} }}\n"
                        f"print(f{i}([CommandLine.arguments.count]))\n" for i in range(300))


def session_members(leader):
    """The processes, other than zombies, in the session that `leader` began."""
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, session = path.read_text().rpartition(") ")[2].split()[:4]
        except (OSError, ValueError):
            continue
        if int(session) == leader and state != "Z":
            members.append(path.parent.name)
    return members


class Signals(CommandTest):
    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.005)

    def interrupt(self, process):
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), -signal.SIGINT)
        self.wait_until(lambda: not session_members(process.pid))
        self.assertEqual(list(self.temporary.iterdir()), [])

    def start_alone(self, *words):
        return self.start(*words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def test_interrupting_a_run(self):
        process = self.start_alone("-e", ENDLESS_OUTPUT)
        process.stdout.readline()
        self.interrupt(process)

    def test_interrupting_a_compile(self):
        process = self.start_alone(self.write(LARGE_PROGRAM))
        self.wait_until(lambda: len(session_members(process.pid)) > 1)
        self.interrupt(process)
        self.assertIn("entries  0\n", self.apus("cache").stdout)

    def test_interrupting_a_benchmark(self):
        script = 'import Foundation\ntry "".write(toFile: "running", atomically: false, encoding: .utf8)\nwhile true {}'
        process = self.start_alone("bench", "-e", script)
        self.wait_until((self.folder / "running").exists)
        self.interrupt(process)


class Output(CommandTest):
    def test_a_closed_pipe_ends_the_script_quietly(self):
        process = self.start("-e", ENDLESS_OUTPUT, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), -signal.SIGPIPE)
        self.assertEqual(process.stderr.read(), b"")

    def test_a_full_disk_is_an_error(self):
        with open("/dev/full", "w") as full:
            for words in (["-e", "print(1)"], ["-e", ENDLESS_OUTPUT], ["passes"]):
                with self.subTest(words):
                    self.assertIn("No space left", self.apus(*words, stdout=full, status=FAULT).stderr)


class Cache(CommandTest):
    def entries(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]

    def lose_the_assembler(self):
        self.environment["PATH"] = str(self.temporary)

    def test_a_missing_assembler_comes_with_advice(self):
        self.lose_the_assembler()
        self.assertIn("binutils", self.apus("-e", "print(1)", status=FAULT).stderr)

    def test_a_second_run_compiles_nothing(self):
        self.apus(self.write("print(1)"))
        self.lose_the_assembler()
        self.assertEqual(self.apus("script.swift").stdout, "1\n")
        self.apus("--no-cache", "script.swift", status=FAULT)

    def test_source_and_options_are_in_the_key(self):
        self.apus(self.write("print(1)"))
        self.assertEqual(self.apus(self.write("print(2)")).stdout, "2\n")
        self.apus("--disable=inline", "script.swift")
        self.assertIn("entries  3\n", self.apus("cache").stdout)
        self.assertIn("entries  0\n", self.apus("cache", "clear").stdout)

    def test_no_cache_writes_nothing(self):
        self.apus("--no-cache", "-e", "print(1)")
        self.assertEqual(self.entries(), [])

    def test_a_damaged_entry_is_rebuilt(self):
        self.apus("-e", "print(1)")
        for damage in (lambda data: data[:len(data) // 2], lambda data: data[:4096] + bytes(64) + data[4160:],
                       lambda data: b""):
            (entry,) = self.entries()
            entry.write_bytes(damage(entry.read_bytes()))
            self.assertEqual(self.apus("-e", "print(1)").stdout, "1\n")

    def test_a_folder_that_others_can_write_is_not_trusted(self):
        self.apus("-e", "print(1)")
        self.assertEqual(self.cache.stat().st_mode & 0o077, 0)
        self.cache.chmod(0o777)
        self.lose_the_assembler()
        self.apus("-e", "print(1)", status=FAULT)

    def test_the_script_runs_without_a_usable_folder(self):
        self.environment["APUS_CACHE_DIR"] = str(self.folder / self.write("", "file") / "cache")
        self.assertEqual(self.apus("-e", "print(1)").stdout, "1\n")

    def test_twenty_first_runs_at_once(self):
        processes = [self.start("-e", "print(1)", stdout=subprocess.PIPE) for _ in range(20)]
        self.assertEqual([process.communicate(timeout=TIMEOUT_SECONDS)[0] for process in processes], [b"1\n"] * 20)
        self.assertEqual(len(self.entries()), 1)
