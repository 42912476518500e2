"""Programs that are large in one direction each. Work that grew quadratically would not finish."""
from support import REJECTED, CommandTest


class LargePrograms(CommandTest):
    def expect(self, source, output):
        self.assertEqual(self.apus(self.write(source)).stdout, f"{output}\n")

    def test_twenty_thousand_lines(self):
        functions = "".join(f"func step{i}(_ value: Int) -> Int {{\n    let next = value + {i}\n    return next % 1009\n}}\n"
                            f"total = step{i}(total)\n" for i in range(4000))
        self.expect(f"var total = 0\n{functions}print(total)\n", sum(range(4000)) % 1009)

    def test_a_literal_with_a_hundred_thousand_elements(self):
        self.expect(f"let values = {list(range(100_000))}\nprint(values.reduce(0, +))\n", sum(range(100_000)))

    def test_a_table_of_strings(self):
        entries = ", ".join(f'"key {i}": [{i}, 1]' for i in range(5000))
        self.expect(f'let table = [{entries}]\nprint(table["key 4321"]![0])\n', 4321)

    def test_two_hundred_mixed_literals(self):
        self.expect(f"print({' + '.join(['1 * 2', '0.5'] * 100)})\n", 250.0)

    def test_a_chain_of_fifty_calls(self):
        self.expect(f"print([1, 2]{'.map { $0 + 1 }.filter { $0 > 0 }' * 25})\n", [26, 27])

    def test_a_switch_with_a_thousand_cases(self):
        cases = "".join(f'case {i}: print("case {i}")\n' for i in range(1000))
        self.expect(f"switch CommandLine.arguments.count + 776 {{\n{cases}default: break\n}}\n", "case 777")

    def test_two_thousand_else_ifs(self):
        branches = " else ".join(f"if count == {i} {{ print({i}) }}" for i in range(2000))
        self.expect(f"let count = CommandLine.arguments.count + 1500\n{branches}\n", 1501)

    def test_nesting_within_the_limit(self):
        self.expect(f"print({'(' * 900}1{')' * 900})\n", 1)

    def test_nesting_past_the_limit(self):
        script = self.write(f"print({'[' * 100_000}{']' * 100_000})\n")
        self.assertIn("nested too deeply", self.apus(script, status=REJECTED).stderr)
