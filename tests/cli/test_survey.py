"""Every row of the survey of public scripts is either used by a program in tests/programs/survey or refused by name."""
import re

from support import REJECTED, ROOT, CommandTest

SURVEY = ROOT / "tests" / "programs" / "survey"

# The rows that are outside the subset, and for each group a script that needs it.
OUTSIDE = {
    r"NSRegularExpression\..*|NSTextCheckingResult\..*": 'let pattern = try NSRegularExpression(pattern: "a")',
    r"NSMutableString\..*": 'let text = NSMutableString(string: "a")',
    r"Calendar\..*": "let calendar = Calendar.current",
    r"DateComponents\..*": "let parts = DateComponents(day: 1)",
    r"DateFormatter\..*": "let formatter = DateFormatter()",
    r"SIMD2.*": "let pair = SIMD2(1, 2)",
    r"import RegexBuilder|.* \[RegexBuilder\]": "import RegexBuilder",
    r"regex literal|Match\..*": "let pattern = #/a+/#",
    r"BidirectionalCollection\.matches.*": 'let found = "a".matches(of: "a")',
    r"type: unsafe pointers": "var pointer: UnsafePointer<Int>?",
}


class Survey(CommandTest):
    def test_no_row_is_left_out(self):
        rows = {line.split("\t")[1] for line in (SURVEY / "rows.tsv").read_text().splitlines()}
        inside = {row for row in rows if not any(re.fullmatch(pattern, row) for pattern in OUTSIDE)}
        used = {row for program in SURVEY.glob("*.swift")
                for listed in re.findall(r"// uses: (.*)", program.read_text()) for row in listed.split("; ")}
        self.assertEqual(inside, used)

    def test_the_rest_is_refused_by_name(self):
        for source in OUTSIDE.values():
            with self.subTest(source):
                refusal = self.apus(self.write(f"import Foundation\n{source}\n"), status=REJECTED)
                self.assertIn("is not supported", refusal.stderr.splitlines()[0])
