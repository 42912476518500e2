"""Makes the statements that single passes look for, with the twists that must stop each pass."""
from dataclasses import replace

from program_types import INT, THUNK, TRACKER, Type, Variable, array_of, function_type
from statements import Statements, braced

GRID = array_of(array_of(INT))


class Idioms(Statements):
    def nested_makers(self):
        return super().nested_makers() + [self.chain, self.chain, self.tree_rewrite, self.walk, self.filling, self.filling, self.counting,
                                          *[self.kernel] * 3, self.choosing, self.choosing, self.rewrapping, self.continuing, self.downcast]

    def stage_closure(self, parameters, result, scope, make_body, effects):
        variables = [Variable(self.name("p"), type) for type in parameters]
        inner = scope.in_closure(None, False).adding(*variables)
        effect = self.random.choice(effects).format(self.digest(variables[-1].name, parameters[-1], inner))
        return f"({{ ({', '.join(f'{each.name}: {each.type}' for each in variables)}) -> {result} in {effect}return {make_body(inner)} }})"

    def chain(self, scope, _):
        """For `fuse-chains`. Stages that print, trap or share a variable show the order in which they run."""
        log = Variable(self.name("v"), INT, True)
        logs, prints, traps = f"{log.name} = {log.name} &* 3 &+ {{}}; ", 'print("stage", {}); ', "_ = 9 / ({} & 15); "
        effects = self.random.choice([[""], [""], [logs], [logs], [logs, ""], [prints], [prints, traps, ""]])
        scope = scope.adding(log)

        def element():
            return self.type(scope, lambda type: type.is_valued)

        def giving(result, *parameters):
            return self.stage_closure(parameters, result, scope, lambda inner: self.of(result, inner, self.random.randint(0, 1)), effects)

        def test():
            return self.stage_closure([item], "Bool", scope, lambda inner: self.condition(inner, 0), effects)

        item = element()
        text = self.random.choice(["(0..<5)", "stride(from: 9, to: 0, by: -2)", "AnySequence(1...4)"]) if item == INT and self.random.random() < 0.5 \
            else self.random.choice([self.of(array_of(item), scope, 1), f"[{', '.join(self.of(item, scope, 0) for _ in range(3))}]"])
        for _ in range(self.random.randint(1, 3)):
            other = self.random.choice([INT, item, element()])
            stage, item = self.random.choice([
                lambda: (f"filter{test()}", item), lambda: (f"filter{test()}", item), lambda: (f"map{giving(other, item)}", other),
                lambda: (f"map{giving(other, item)}", other), lambda: (f"enumerated().map{giving(other, INT, item)}", other),
                lambda: (f"compactMap{giving(Type('Optional', (other,)), item)}", other),
                lambda: (f"flatMap{giving(array_of(other), item)}", other)])()
            text += f".{stage}"
        ending, type = self.random.choice([
            lambda: ("count", INT), lambda: ("value", INT), lambda: (f"reduce(1, {giving(INT, INT, item)})", INT),
            lambda: (f"first(where: {test()})", Type("Optional", (item,))), lambda: (f"contains(where: {test()}) ? 1 : 0", INT)])()
        result = Variable(self.name("v"), type)
        return [f"var {log.name} = 1", f"let {result.name}: {type} = {text}.{ending}", self.show(result, scope), self.show(log, scope)], result

    def tree_rewrite(self, scope, depth):
        """For `reuse-cells`: a cell may be reused only while no other tree holds it."""
        item = self.type(scope, lambda type: type.is_valued)
        type, function, random = Type("Tree", (item,)), self.name("rewrite"), self.random
        whole, left, middle, right = (Variable(self.name("v"), type) for _ in range(4))
        first, second = (Variable(self.name("v"), item) for _ in range(2))
        outer = scope.in_closure(type, True)

        def arm(pattern, trees, items):
            inner = outer.adding(*trees, *items)
            parts = [random.choice([f"{function}({tree.name})"] * 2 + [tree.name] * 2 + [trees[0].name, ".leaf"]) for tree in trees]
            random.shuffle(parts)
            built = parts.pop()
            for part, each in zip(parts, items):
                built = f".node({part}, {random.choice([each.name, f'{each.name}.bumped(1)', self.of(item, inner, 0)])}, {built})"
            lines = self.block(inner.adding(whole), min(depth, 0), 1) if random.random() < 0.3 else []
            return [pattern(inner), *(f"    {line}" for line in [*lines, f"return {built}"])]

        arms = ["case .leaf:", f"    return {random.choice(['.leaf', f'.node(.leaf, {self.of(item, outer, 0)}, .leaf)'])}"]
        if random.random() < 0.6:
            nested = f".node(.node({left.name}, {first.name}, {middle.name}), {second.name}, {right.name})"
            arms += arm(lambda inner: f"case let {nested} where {self.condition(inner, 0)}:", [left, middle, right], [first, second])
        arms += arm(lambda _: f"case let .node({left.name}, {first.name}, {right.name}):", [left, right], [first])
        tree = Variable(self.name("v"), type, True)
        steps = [f"{tree.name} = {function}({tree.name}).trimmed", *self.block(scope.adding(tree), min(depth, 0), 1)]
        return [*braced(f"func {function}(_ {whole.name}: {type}) -> {type}", braced(f"switch {whole.name}", arms)),
                f"var {tree.name}: {type} = {self.of(type, scope, 2)}", *self.with_copy(tree, scope, braced("for _ in 0..<2", steps))], tree

    def with_copy(self, variable, scope, lines):
        """Half of the time a copy is held across the lines, which must not change it."""
        copy = Variable(self.name("v"), variable.type)
        if self.random.random() < 0.5:
            lines = [f"let {copy.name} = {variable.name}", *lines, self.show(copy, scope)]
        return lines + [self.show(variable, scope)]

    def walk(self, scope, depth):
        """For borrowing: the body may unlink what the cursor points to."""
        type = Type("Link", (self.type(scope, lambda type: type.is_valued and type.is_plain),))
        cursor, link = self.name("cursor"), Variable(self.name("v"), type)
        steps = [f"{cursor} = {link.name}.next", self.random.choice([self.show(link, scope), f"{link.name}.next = {link.name}.next?.next"]),
                 *self.block(scope.adding(link), depth, 1)]
        self.random.shuffle(order := [steps[:1], steps[1:2], steps[2:]])
        body = [f"guard let {link.name} = {cursor} else {{ break }}", *(line for lines in order for line in lines)]
        return ([f"var {cursor}: {type}? = {self.of(type, scope, 2)}", *braced("for _ in 0..<4", body)],)

    def filling(self, scope, depth):
        """For `uniqueness` and index checks: in some turns of the loop the array is shared, replaced or resized."""
        random = self.random
        type = random.choice([array_of(INT), GRID, Type("Cell", (array_of(INT),))])
        filled, saved, index = Variable(self.name("v"), type, True), Variable(self.name("v"), GRID, True), Variable(self.name("i"), INT)
        row = {"Cell": f"{filled.name}.content", "Array": f"{filled.name}[{random.choice(['1', f'{index.name} & 1'])}]"}[type.kind] \
            if type != array_of(INT) else filled.name
        start = {"Cell": "Cell({})", "Array": "Array(repeating: {}, count: 2)" if type == GRID else "{}"}[type.kind].format("[1, 2, 3, 4]")
        inner = replace(scope, is_in_loop=True).adding(index)
        twists = [f"{saved.name}.append({row})", f"{saved.name}[0] = {row}", f"{row} = {saved.name}[0]", f"{row}.append({index.name})",
                  f"{saved.name}[0] = hidden({row})", f"swap(&{row}, &{saved.name}[0])", f"{row}.swapAt(0, {index.name})",
                  f"call(0, {{ _ in {saved.name}[0] = {row} }})", f"_ = {row}.popLast()"]
        steps = [[f"{row}[{index.name}] {random.choice(['=', '&+=', '^='])} {self.of(INT, inner, 0)} &+ {row}[{random.choice(['0', index.name])}]"]]
        steps += [[random.choice(["{}", f"if {index.name} == {random.randint(0, 2)} {{{{ {{}} }}}}"]).format(twist)]
                  for twist in random.sample(twists, random.randint(0, 2))]
        steps += [self.block(inner, min(depth, 0), 1)] * (random.random() < 0.4)
        random.shuffle(steps)
        source = random.choice(["0..<3", "(0..<3).reversed()", "1...2", *[f"{filled.name}.indices"] * (row == filled.name)])
        loop = braced(f"for {index.name} in {source}", [line for lines in steps for line in lines])
        return [f"var {filled.name}: {type} = {start}", f"var {saved.name}: {GRID} = [[5, 6, 7, 8]]", *self.with_copy(filled, scope, loop),
                self.show(saved, scope)], filled

    def kernel(self, scope, _):
        """For the loop passes: nothing but arithmetic on arrays, which may share a buffer or an owner, or be too short."""
        random = self.random
        flat, other, grid, cell, twin, total, index = (self.name(prefix) for prefix in ["flat", "other", "grid", "cell", "twin", "total", "i"])
        families = [[flat, other], [f"{cell}.content", f"{twin}.content"], [f"{grid}[1]", f"{grid}[{random.choice([total, index])} & 1]"]]
        rows = random.choice(families) * 2 + [random.choice(random.choice(families))]

        def element():
            offsets = [index] * 6 + [f"{index} - 1", f"{index} + 1", f"5 - {index}", "2", f"{total} & 3"] * 2 + [f"2 * {index}", "hidden(6)"]
            return f"{random.choice(rows)}[{random.choice(offsets)}]"

        def step():
            write = f"{element()} {random.choice(['=', '&+=', '+='])} {element()} {random.choice(['&+', '^', '-'])} {random.choice([index, total])}"
            one, two = random.sample(list(dict.fromkeys(rows)), 2)
            line = random.choice([write] * 5 + [f"{total} &+= {element()}"] * 2 + [f"{one} = {two}", f"{one}.swapAt(0, 2)"])
            return random.choice([line] * 4 + [f"if {element()} & 1 == 0 {{ {line} }}", f"if {total} > 20 {{ break }}; {line}",
                                               f"for _ in 0..<2 {{ {line} }}"])

        low, high = random.choice(["1", "1", "hidden(1)", "0"]), random.choice(["3", "hidden(3)", "hidden(5)", "hidden(1)", f"{flat}.count - 1"])
        source = random.choice(["{}..<{}", "{}..<{}", "{}...{}", "({}..<{}).reversed()", "stride(from: {}, to: {}, by: 2)",
                                "stride(from: {1}, through: {0}, by: -1)"]).format(*(f"({bound})" for bound in (low, high)))
        starts = [f"var {flat} = hidden([3, 1, 4, 1, 5, 9]), {other} = {random.choice([flat, 'hidden([2, 7, 1, 8, 2, 8])'])}",
                  f"var {grid} = hidden([{flat}, {random.choice([flat, other])}]), {total} = {self.of(INT, scope, 0)}",
                  f"let {cell} = hidden(Cell({other})), {twin} = {random.choice([cell, f'hidden({cell})', f'Cell({flat})'])}"]
        return ([*starts, *braced(f"for {index} in {source}", [step() for _ in range(random.randint(1, 3))]),
                 f"print({total}, {flat}.value, {other}.value, {grid}.value, {cell}.value, {twin}.value)"],)

    def choosing(self, scope, _):
        """For `flatten-branches` and short cuts in arithmetic: the path that is not taken would often overflow."""
        random, type = self.random, self.random.choice(["Int", "Int", "Int32", "UInt8", "UInt"])
        item, one, other = (self.name(prefix) for prefix in ["item", "one", "other"])
        signed = ["-1", "-7", ".min", ".min + 1"] if type[0] == "I" else []
        values = random.sample(["0", "1", "2", "3", "5", "9", "100", ".max", ".max - 1", ".max / 2", *signed], 6)

        def test():
            return random.choice([f"{item} {random.choice(['<', '>=', '!='])} {random.choice([one, other, '4'])}", f"{item} & 1 == 0",
                                  f"{item} % {random.choice([2, 3, 8, 10])} == {random.choice([0, 1])}"])

        def change(operators):
            term = random.choice([item, "1", f"{item} / {random.choice([2, 4, 7])}", f"{item} % {random.choice([4, 5, 16, 100])}"])
            return f"{random.choice([one, other])} {random.choice(operators)} {term}"

        guard = random.choice([f"{item} < 20 && {item} >= 0", f"{item} >= 0 && {item} <= 9 && {test()}", f"!({item} > 9 || {item} < 1)"] * 2 + [test()])
        first = random.choice([f"{one} += {item} * 3", f"{other} -= {item} + 1", f"{one} = {item} * {item} + 1", change(["+=", "-="])])
        choice = f"if {guard} {{ {first} }} else {random.choice(['', f'if {test()} '])}{{ {change(['&+=', '^=', '=', '&*='])} }}"
        return ([f"var {one} = {type}({self.of(INT, scope, 0)} & 31), {other}: {type} = 90",
                 *braced(f"for {item} in hidden([{', '.join(values)}] as [{type}])", [choice]), f"print({one}, {other})"],)

    def counting(self, scope, depth):
        """For overflow checks and jump threading: bounds at the edges of Int, and a switch that falls through."""
        random, index, label = self.random, Variable(self.name("i"), INT), self.name("outer")
        low = random.choice(["0", "-2", "Int.max - 3", "Int.min", f"hidden({self.of(INT, scope, 0)} & 3)"])
        source = random.choice(["({0})...({0} + 3)", "({0})..<({0} + 3)", "(({0})...({0} + 2)).reversed()", "stride(from: {0}, through: {0} + 3, by: 2)"])
        inner = replace(scope, is_in_loop=True).adding(index)
        endings = [f"continue {label}", f"break {label}", "fallthrough", "break"]
        cases = [line for pattern in random.sample(["(0, _)", "(_, true)", "(1...2, false)", "(3, true), (1, _)"], 2)
                 for line in [f"case {pattern}:", *(f"    {line}" for line in [*self.block(inner, min(depth, 0), 1), random.choice(endings)])]]
        last = f'    print("{index.name}", {index.name} {random.choice(["+ 1", "- 1", "/ 2", "% 3", "&* 2"])})'
        switch = braced(f"switch ({index.name} & 3, {self.condition(inner, 0)})", [*cases, "default:", last])
        return (braced(f"{label}: for {index.name} in {source.format(low)}", switch),)

    def rewrapping(self, scope, depth):
        """For `closure-sets` and `closure-flatten`: a variable's closure is replaced by one that calls the old one."""
        random, type = self.random, function_type(INT, INT)
        holder, wrap = self.name("holder"), self.name("wrap")
        place, start = random.choice([(holder, self.of(type, scope, 1)), (f"{holder}.body", self.of(THUNK, scope, 1))])
        old, amount, argument = Variable(self.name("f"), type), Variable(self.name("p"), INT), Variable(self.name("p"), INT)
        inner = scope.in_closure(INT, True).adding(amount, argument)
        body = random.choice(["{0}({1}) &+ {2}", "{0}({2}) &* 3 &+ {1}", "{1} & 1 == 0 ? {0}({1}) : {2}"])
        steps = [f"let {old.name} = {place}", f"{place} = {{ {argument.name} in {body.format(old.name, argument.name, self.of(INT, inner, 1))} }}"]
        uses = [random.choice([f"{wrap}({number})", f"call({number}, {wrap})", f"for step in 0..<2 {{ {wrap}(step) }}"]) for number in (2, 3)]
        report = f'print("{holder}", {place}(4))'
        definition = braced(f"let {wrap} =", steps)
        return ([f"var {holder} = {start}", f"{definition[0]} ({amount.name}: Int) in", *definition[1:], uses[0], report,
                 *self.block(scope, min(depth, 0), 1), uses[1], report],)

    def continuing(self, scope, _):
        """For `closure-specialize`: a recursion that passes on a closure around the one that it was given."""
        type, function = self.type(scope, lambda type: type.kind not in ("Tuple", "Function")), self.name("descend")
        fuel, item, next = Variable(self.name("p"), INT), Variable(self.name("p"), type), self.name("next")
        inner = scope.in_closure(INT, True).adding(fuel)
        wrapped = f"{{ ({item.name}: {type}) -> Int in {next}({self.of(type, inner.adding(item), 1)}) &+ {self.of(INT, inner.adding(item), 0)} }}"
        second = self.random.choice(["", f" &+ {function}({fuel.name} - 2, {next})"])
        lines = [f"if {fuel.name} <= 0 {{ return {next}({self.of(type, inner, 1)}) }}", f"return {function}({fuel.name} - 1, {wrapped}){second}"]
        return ([*braced(f"func {function}(_ {fuel.name}: Int, _ {next}: @escaping ({type}) -> Int) -> Int", lines),
                 f'print("{function}", {function}({self.random.randint(1, 4)}, {self.closure([type], INT, scope, 1, escapes=True)}))'],)

    def downcast(self, scope, depth):
        """For the folding of casts and for `dispatch-sets`. The subject is named, as Swift does not say when a temporary dies."""
        subject = self.random.choice([self.of(TRACKER, scope, 2), f"({self.of(self.type(scope, lambda type: type.is_valued), scope, 1)} as Any)"])
        named, lines = self.name("subject"), []
        for name, type in self.random.sample([("Holder", TRACKER), ("Tracker", TRACKER), ("Int", INT), ("[Int]", array_of(INT))], 2):
            if "as Any" in subject[-8:] or type == TRACKER:
                bound = Variable(self.name("v"), type)
                lines += [f"case let found as {name}:", f"    let {bound.name}: {type} = found",
                          *(f"    {line}" for line in [self.show(bound, scope), *self.block(scope.adding(bound), min(depth, 0), 1)])]
        return ([f"let {named} = {subject}", *braced(f"switch {named}", [*lines, "default:", '    print("other")'])],)
