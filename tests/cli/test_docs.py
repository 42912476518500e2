"""The manual names only what exists, and shows output that the commands really give."""
import re
import shlex
import subprocess

from support import APUS, ROOT, TIMEOUT_SECONDS, CommandTest

PAGES = {page: page.read_text(encoding="utf-8") for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]}
TOP_FOLDERS = "base|bench|cli|docs|examples|frontend|ir|jit|opt|packaging|runtime|tests|tools"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(page, ""))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(CommandTest):
    def test_links_lead_somewhere(self):
        for page, text in PAGES.items():
            prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", text)
            for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", prose):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = (page.parent / path).resolve() if path else page
                    self.assertTrue(target.exists())
                    self.assertIn(anchor, anchors_of(target) | {""})

    def test_named_files_exist(self):
        self.assertEqual([(page.name, path) for page, text in PAGES.items()
                          for path in re.findall(rf"`((?:{TOP_FOLDERS})/[a-z_/.-]*)`", text)
                          if not (ROOT / path).exists()], [])

    def test_each_pass_is_described(self):
        manual = "".join(PAGES.values())
        names = re.findall(r"(?m)^  (\S+)", self.apus("passes").stdout)
        self.assertEqual([name for name in names if f"`{name}`" not in manual], [])

    def test_transcripts_are_real(self):
        """A transcript may leave lines out. Those with times differ from run to run."""
        transcripts = [(page, *found) for page, text in PAGES.items()
                       for found in re.findall(r"(?m)^\$ apus (?!bench)(.*examples/\S+)\n((?:(?!```|\$ ).*\n)*)", text)]
        self.assertTrue(transcripts)
        for page, command, shown in transcripts:
            with self.subTest(page=page.name, command=command):
                printed = subprocess.run([APUS, *shlex.split(command)], cwd=ROOT, env=self.environment,
                                         stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                         encoding="utf-8", timeout=TIMEOUT_SECONDS).stdout
                remaining = iter(printed.splitlines())
                self.assertTrue(all(line in remaining for line in shown.splitlines() if line != "..."),
                                f"it now prints:\n{printed}")
