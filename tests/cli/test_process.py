"""Signals, broken output, a broken toolchain, traps, and the code cache."""
import os
import signal
import subprocess
import time
from pathlib import Path

from support import APUS, FAULT, TIMEOUT_SECONDS, TRAPPED, CommandTest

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

    def start_alone(self, *words, **streams):
        return self.start(*words, **streams, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True,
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

    def test_a_run_after_a_killed_compile(self):
        process = self.start_alone(self.write(LARGE_PROGRAM))
        self.wait_until(lambda: len(session_members(process.pid)) > 1)
        process.kill()
        self.wait_until(lambda: not session_members(process.pid))
        self.assertTrue(self.apus("script.swift").stdout.endswith("[299]\n"))

    def test_a_crash_of_gcc_comes_with_advice(self):
        process = self.start_alone(self.write(LARGE_PROGRAM), stderr=subprocess.PIPE)
        workers = []

        def find_workers():
            workers.extend(pid for pid in session_members(process.pid) if int(pid) not in (process.pid, os.getpgid(int(pid))))
            return workers

        self.wait_until(find_workers)
        os.kill(int(workers[0]), signal.SIGABRT)
        self.assertEqual(process.wait(TIMEOUT_SECONDS), FAULT)
        self.assertIn(b"-O0 may avoid it", process.stderr.read())
        self.assertEqual(list(self.temporary.iterdir()), [])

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


class GeneratedCode(CommandTest):
    NESTED = """@inline(never) func pick(_ index: Int) -> Int {
    return [1, 2][index]
}
@inline(never) func outer(_ index: Int) -> Int {
    return pick(index) + 1
}
var total = 0
for index in 0..<CommandLine.arguments.count * 10_000 {
    total += outer(index)
}
""" + 'print("total", total, total + 1, "\\(total)")\n' * 20

    def test_a_trap_lists_its_calls_also_in_a_built_executable(self):
        self.apus("build", "-o", "tool", self.write(self.NESTED))
        for command in ([APUS, "script.swift"], [APUS, "-O0", "script.swift"], ["./tool"]):
            self.assertEqual(self.execute(*command, status=TRAPPED).stderr.splitlines(), [
                "script.swift:2: Fatal error: Index out of range",
                "  called from script.swift:5",
                "  called from script.swift:9"])

    def test_debuggers_find_names_and_lines(self):
        self.apus(self.write(self.NESTED), status=TRAPPED)
        (entry,) = self.cache.iterdir()
        self.assertRegex(self.execute("nm", "--line-numbers", entry).stdout, r" outer_\d+\t\S*script.swift:4\n")

    def test_cold_code_calls_a_small_recursion_in_the_hot_part(self):
        fib = "func fib(_ n: Int) -> Int { n < 2 ? n : fib(n - 1) + fib(n - 2) }\n"
        self.apus(self.write(fib + 'print(fib(CommandLine.arguments.count), "and", 1.5)\n' * 40))
        (entry,) = self.cache.iterdir()
        self.assertRegex(self.execute("nm", entry).stdout, r" T fib_\d+")

    def test_running_out_of_memory(self):
        self.apus("build", "-o", "tool", "-e", "var rows = [[0]]\nwhile true { rows.append(rows[0] + [1]) }")
        if "__asan" in self.execute("nm", "-D", "tool").stdout:
            self.skipTest("the address sanitizer needs more address space")
        message = self.execute("sh", "-c", "ulimit -v 200000 && ./tool", status=TRAPPED).stderr
        self.assertIn(":2: Fatal error: Out of memory", message)


class Cache(CommandTest):
    def entries(self):
        return [path for path in self.cache.rglob("*") if path.is_file()]

    def lose_the_assembler(self):
        self.environment["PATH"] = str(self.temporary)

    def test_a_missing_assembler_comes_with_advice(self):
        self.lose_the_assembler()
        message = self.apus("-e", "print(1)", status=FAULT).stderr
        self.assertIn("install binutils", message)
        self.assertNotIn("report", message)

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

    def test_the_script_runs_when_the_folder_is_full(self):
        namespace = ["unshare", "--user", "--map-root-user", "--mount"]
        if subprocess.run([*namespace, "true"], capture_output=True).returncode:
            self.skipTest("this system has no user namespaces")
        self.cache.mkdir()
        for options in ("size=4k", "ro"):
            command = f'mount -t tmpfs -o mode=700,{options} cache cache && "$0" -e "print(1)" && ls cache'
            self.assertEqual(self.execute(*namespace, "sh", "-c", command, APUS).stdout, "1\n")

    def test_the_oldest_entries_make_room(self):
        self.cache.mkdir(mode=0o700)
        for size, count in ((0, 1000), (256 << 20, 1)):
            for number in range(count):
                with open(self.cache / f"{number:032x}.so", "wb") as entry:
                    entry.truncate(size)
                os.utime(entry.name, (number, number))
            self.apus("-e", f"print({count})")
            self.assertEqual(len(self.entries()), count)
            self.assertFalse((self.cache / f"{0:032x}.so").exists())
            self.apus("cache", "clear")

    def test_twenty_first_runs_at_once(self):
        processes = [self.start("-e", "print(1)", stdout=subprocess.PIPE) for _ in range(20)]
        self.assertEqual([process.communicate(timeout=TIMEOUT_SECONDS)[0] for process in processes], [b"1\n"] * 20)
        self.assertEqual(len(self.entries()), 1)
