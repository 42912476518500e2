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

    def test_sixty_terms_with_overloads_for_two_kinds_of_number(self):
        overloads = "".join(f'func * (a: {kind}, b: String) -> String {{ "{kind[0]}" }}\n' for kind in ["Double", "Int"])
        self.expect(f'{overloads}let x = ""\nprint({" + ".join(["2 * x"] * 60)})\n', "I" * 60)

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

    def test_a_thousand_closures(self):
        closures = "".join(f"steps.append({{ $0 + {i} }})\n" for i in range(1000))
        self.expect(f"var steps: [(Int) -> Int] = []\n{closures}print(steps.reduce(0) {{ $1($0) }})\n", sum(range(1000)))

    def test_a_function_with_thousands_of_calls_that_may_throw(self):
        calls = "".join(f"let text{i} = try spell({i})\n" for i in range(5000))
        script = f"@inline(never) func spell(_ n: Int) throws -> String {{ String(n) }}\nfunc run() throws {{\n{calls}}}\ntry run()\n"
        self.assertIn("func @main", self.apus("ir", "--function=main", self.write(script)).stdout)

    def test_a_long_top_level_script(self):
        steps = "".join(f'let row{i} = [count, {i}]\nif row{i}[0] > 1 {{ print("row \\(row{i})") }}\ncount ^= row{i}[1] & 1\n' for i in range(700))
        self.expect(f"var count = CommandLine.arguments.count\n{steps}print(count)\n", 1)

    def test_a_chain_of_local_functions(self):
        functions = "".join(f"var count{i + 1} = 0\nfunc f{i + 1}() {{ count{i + 1} += 1; f{i}() }}\n" for i in range(400))
        self.apus("check", self.write(f"func run() {{\nfunc f0() {{}}\n{functions}f400()\n}}\n"))

    def test_a_recursion_whose_types_grow_in_three_ways(self):
        self.expect("func count<T>(_ x: T, _ n: Int) -> Int {\n"
                    "    n == 0 ? 1 : count([x], n - 1) + count(Optional(x), n - 1) + count((x, 1), n - 1)\n}\nprint(count(1, 6))\n", 3 ** 6)

    def test_forced_inlining_that_doubles(self):
        functions = "".join(f"@inline(__always) func f{i + 1}(_ x: Int) -> Int {{ x < 0 ? f{i}(f{i}(x)) : x }}\n" for i in range(40))
        script = self.write(f"func f0(_ x: Int) -> Int {{ x &* 3 }}\n{functions}print(f40(CommandLine.arguments.count))\n")
        self.assertIn("func @main", self.apus("ir", "--function=main", script).stdout)


class PastTheLimits(CommandTest):
    def expect(self, source, message):
        self.assertIn(message, self.apus(self.write(source), status=REJECTED).stderr)

    def test_nesting(self):
        self.expect(f"print({'[' * 100_000}{']' * 100_000})\n", "nested too deeply")

    def test_expressions(self):
        self.expect(f"print({' + '.join(['1'] * 100_000)})\n", "more than 10000 operators")
        self.expect(f"let values = {tuple(range(10_000))}\n", "too complex")

    def test_a_type_that_doubles(self):
        for first, next in [("let a0 = 1", "let a{1} = (a{0}, a{0})"), ("typealias A0 = Int", "typealias A{1} = (A{0}, A{0})")]:
            self.expect("\n".join([first, *(next.format(i, i + 1) for i in range(60))]), "more than 20000 parts")

    def test_a_struct_that_doubles(self):
        self.expect("struct S0 {}\n" + "".join(f"struct S{i + 1} {{ var a, b: S{i} }}\n" for i in range(60)), "more than 20000 values")

    def test_superclasses(self):
        self.expect("class C0 {}\n" + "".join(f"class C{i + 1}: C{i} {{}}\n" for i in range(2000)), "at most 200 superclasses")

    def test_a_hundred_thousand_mistakes(self):
        self.expect("print(unknown)\n" * 100_000, "99950 more errors")
