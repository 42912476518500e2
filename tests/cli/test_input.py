"""Source files as editors and other systems save them."""
import os
import pty

from support import REJECTED, TIMEOUT_SECONDS, USAGE, CommandTest

PROGRAM = 'let größe = 2\nif größe > 1 {\n\tprint("""\n\t  a\n\t\\(größe)\n\t""")\n}\n'
OUTPUT = "  a\n2\n"


class Encodings(CommandTest):
    def test_harmless_differences(self):
        for name, text in {"byte order mark": "\ufeff" + PROGRAM, "CRLF": PROGRAM.replace("\n", "\r\n"),
                           "CR": PROGRAM.replace("\n", "\r"), "no final newline": PROGRAM.rstrip(),
                           "shebang": "\ufeff#!/usr/bin/env apus\r\n" + PROGRAM}.items():
            with self.subTest(name):
                self.assertEqual(self.apus(self.write(text)).stdout, OUTPUT)

    def test_an_unusual_path(self):
        self.assertEqual(self.apus(self.write(PROGRAM, "it's a \"größe\" %s $(x).swift")).stdout, OUTPUT)

    def test_an_empty_file_runs(self):
        self.assertEqual(self.apus(self.write("")).stdout, "")

    def test_what_is_not_source_is_named(self):
        self.assertIn("UTF-16", self.apus(self.write(PROGRAM.encode("utf-16")), status=REJECTED).stderr)
        self.assertIn("not UTF-8", self.apus(self.write(PROGRAM.encode("latin-1")), status=REJECTED).stderr)
        self.assertIn("binary data", self.apus(self.write(bytes(range(256))), status=REJECTED).stderr)
        self.assertIn("Is a directory", self.apus(".", status=USAGE).stderr)
        self.assertIn("over the limit", self.apus("/dev/zero", status=USAGE).stderr)


class Diagnostics(CommandTest):
    def test_the_caret_is_under_the_mistake(self):
        lines = self.apus(self.write('\r\n\tlet 名前 = 1 + * 2\r\n'), status=REJECTED).stderr.split("\n")
        self.assertEqual(lines[1:3], ["\tlet 名前 = 1 + * 2", "\t" + " " * 15 + "^"])

    def test_a_byte_order_mark_takes_no_column(self):
        self.assertIn("script.swift:1:5: ", self.apus(self.write("\ufefflet = 1"), status=REJECTED).stderr)

    def on_terminal(self):
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, device)
        self.start("-e", "let = 1", stderr=device).wait(TIMEOUT_SECONDS)
        return os.read(terminal, 4096)

    def test_colour_only_on_a_terminal_that_wants_it(self):
        self.environment.update(TERM="xterm", NO_COLOR="")
        self.assertNotIn("\033", self.apus("-e", "let = 1", status=REJECTED).stderr)
        self.assertIn(b"\033", self.on_terminal())
        self.environment["NO_COLOR"] = "1"
        self.assertNotIn(b"\033", self.on_terminal())
