"""Makes statements. Every loop is short, and each statement starts a line, so that shrink.py can take it out."""
from dataclasses import replace

from expressions import Expressions, members, paths
from program_types import EXISTENTIAL, INT, TRACKER, Scope, Type, Variable, function_type

# A loop's range over an array, and what is added to the index. The last two can leave the array.
INDEX_SOURCES = [("0..<{0}.count", ""), ("{0}.indices", ""), ("(0..<{0}.count).reversed()", ""), ("stride(from: 0, to: {0}.count, by: 2)", ""),
                 ("1..<max({0}.count, 1)", " - 1"), ("0..<max({0}.count - 1, 0)", " + 1")] * 4 + [("0...{0}.count", ""), ("0..<2", "")]


def braced(head, lines, tail="}"):
    return [f"{head} {{", *(f"    {line}" for line in lines), tail]


def places(text, type, is_mutable):
    if is_mutable:
        yield text, type
    for name, part in members(type):
        yield from places(f"{text}.{name}", part, is_mutable or type.kind in ("Tracker", "Cell", "Link"))


class Statements(Expressions):
    """A statement's maker gives its lines and the variables it declares, or None if it does not fit the scope."""

    def __init__(self, random, suffix, favourite_types, may_watch):
        super().__init__(random, suffix, favourite_types)
        nested = self.nested_makers() + [self.weak_watch] * may_watch
        self.nested = nested + random.choices(random.sample(nested, 2) + [self.index_loop, self.stored_closure], k=8)

    def nested_makers(self):
        return [self.branch, self.unwrapping, self.loop, self.switch, self.catching, self.deferral, self.stored_closure,
                self.update, self.rotation, self.index_loop, self.counted_loop, self.snapshot]

    def block(self, scope, depth, count=None):
        return self.statements(scope, depth, count or self.random.randint(1, 3))[0]

    def statements(self, scope, depth, count):
        simple = [self.declaration] * 3 + [self.printing] * 3 + [self.mutation] * 6 + [self.early_exit, self.changing_call]
        lines = []
        while count > 0:
            made = self.random.choice(simple + self.nested * (depth > 0))(scope, depth - 1)
            if made:
                lines += made[0]
                scope = scope.adding(*made[1:])
                count -= 1
        return lines, scope

    def nested_statement(self, scope):
        while not (made := self.random.choice(self.nested)(scope, 0)):
            continue
        return made[0], scope.adding(*made[1:])

    def place(self, scope, accept=lambda _: True, within=None):
        """(text, type, the scope without its variable), or None."""
        found = [(text, type, scope.without(variable.root) if variable.name != "seed" else scope)
                 for variable in ([within] if within else scope.variables) for text, type in places(variable.name, variable.type, variable.is_mutable) if accept(type)]
        return self.random.choice(found) if found else None

    def declaration(self, scope, _):
        variable = Variable(self.name("v"), self.type(scope), self.random.random() < 0.6)
        value = self.of(variable.type, scope, 2)
        if scope.can_throw and self.random.random() < 0.3:
            value = f"try check({value}, {self.of(INT, scope, 0)})"
        return [f"{'var' if variable.is_mutable else 'let'} {variable.name}: {variable.type} = {value}"], variable

    def show(self, variable, scope):
        return f'print("{variable.name}", {self.digest(variable.name, variable.type, scope)})'

    def printing(self, scope, _):
        return ([self.show(self.random.choice(scope.variables[-6:]), scope)],) if scope.variables else None

    def mutation(self, scope, _, within=None):
        place = self.place(scope, within=within)
        if not place:
            return None
        text, type, others = place
        number = self.of(INT, others, 1)
        value = self.of(type, scope, 2)
        forms = [lambda: f"{text} = same({value})" if value == text else f"{text} = {value}"]
        if type.is_valued or type == EXISTENTIAL:
            forms.append(lambda: f"{text}.bump({number})")
        if type == INT:
            forms += [lambda: f"{text} {self.random.choice(['&+=', '^=', '&*='])} {self.of(INT, scope, 1)}"] * 2
        if type.kind == "Array":
            item = self.of(type.parts[0], scope, 1)
            forms += [lambda: f"if {text}.count < 6 {{ {text}.append({item}) }}",
                      lambda: f"if {text}.count > 1 {{ {text}.{self.random.choice(['swapAt(0, 1)', 'reverse()', 'removeFirst()'])} }}",
                      lambda: f"do {{ let item: {type.parts[0]} = {item}; if !{text}.isEmpty {{ {text}[0] = item }} }}",
                      lambda: f"_ = {text}.popLast()"]
        if type.kind == "Dictionary":
            forms += [lambda: f"{text}[{number} & 3] = {self.of(Type('Optional', type.parts), others, 1)}"] * 2
            forms.append(lambda: f"do {{ let item: {type.parts[0]} = {self.of(type.parts[0], scope, 0)}; {text}[{number} & 3, default: item].bump(1) }}")
        return ([self.random.choice(forms)()],)

    def early_exit(self, scope, _):
        exits = ["break", "continue"] * scope.is_in_loop
        if scope.result:
            exits.append(f"return {self.of(scope.result, scope, 1)}")
        if scope.can_throw:
            exits.append(f"throw Failure(code: {self.of(INT, scope, 0)}, witness: {self.of(TRACKER, scope, 0)})")
        return (braced(f"if {self.condition(scope, 0)} && {self.condition(scope, 0)}", [self.random.choice(exits)]),) if exits else None

    def changing_call(self, scope, _):
        function = self.random.choice(self.functions) if self.functions else None
        argument = self.type(scope, lambda type: type.is_valued)
        changed = [parameter.type.substitute(argument) for parameter in function.parameters if parameter.is_inout] if function else []
        place = changed and self.place(scope, lambda type: type == changed[0])
        if not place:
            return None
        prefix = ("try " if scope.can_throw else "try? ") * function.throws
        return ([f"_ = {prefix}{self.call(function, argument, place[2], 1, place[0])}"],)

    def branch(self, scope, depth):
        return (braced(f"if {self.condition(scope, 1)}", self.block(scope, depth))[:-1] + braced("} else", self.block(scope, depth)),)

    def unwrapping(self, scope, depth):
        variable = Variable(self.name("v"), self.type(scope, lambda type: type.kind != "Optional"))
        binding = f"let {variable.name} = {self.of(Type('Optional', (variable.type,)), scope, 1)}"
        if scope.result and self.random.random() < 0.3:
            return braced(f"guard {binding} else", [f"return {self.of(scope.result, scope, 0)}"]), variable
        return (braced(f"if {binding}", self.block(scope.adding(variable), depth)),)

    def loop(self, scope, depth):
        item = Variable(self.name("v"), self.random.choice([INT, self.type(scope)]))
        is_range = item.type == INT and self.random.random() < 0.7
        source = f"0..<{self.random.randint(1, 4)}" if is_range else self.of(Type("Array", (item.type,)), scope, 1)
        return (braced(f"for {item.name} in {source}", self.block(replace(scope, is_in_loop=True).adding(item), depth)),)

    def index_loop(self, scope, depth):
        """The body may change the array, so its index may trap."""
        arrays = [(variable, text, type) for variable in scope.variables for text, type in paths(variable.name, variable.type)
                  if type.kind == "Array"]
        if not arrays:
            return None
        variable, text, type = self.random.choice(arrays)
        index = Variable(self.name("i"), INT)
        source, offset = self.random.choice(INDEX_SOURCES)
        is_mutable = text in dict(places(variable.name, variable.type, variable.is_mutable))
        item = Variable(f"{text}[{index.name}{offset}]", type.parts[0], is_mutable, variable.is_inout or not variable.type.is_plain)
        inner = replace(scope, is_in_loop=True).adding(index, item)
        lines = self.block(inner, depth, 2)
        uses = [self.show(item, inner), *(self.mutation(inner, 0, item) or [[]])[0]]
        lines.insert(self.random.choice([0, len(lines)]), self.random.choice(uses))
        return (braced(f"for {index.name} in {source.format(text)}", lines),)

    def counted_loop(self, scope, depth):
        counter = Variable(self.name("i"), INT)
        start, step, test = self.random.choice([(0, "+= 1", "< {} & 3"), (5, "-= 2", "> {} & 3"), (1, "*= 2", "<= {} & 7")])
        test = f"{counter.name} {test.format(self.of(INT, scope, 0))}"
        lines = [f"{counter.name} {step}", *self.block(replace(scope, is_in_loop=True).adding(counter), depth)]
        loop = braced(f"while {test}", lines) if self.random.random() < 0.7 else braced("repeat", lines, f"}} while {test}")
        return [f"var {counter.name} = {start}", *loop], counter

    def snapshot(self, scope, depth):
        """A copy must not see later changes, unless it is a reference."""
        place = self.place(scope)
        if not place:
            return None
        original, copy = Variable(*place[:2], True), Variable(self.name("v"), place[1])
        return [f"let {copy.name}: {copy.type} = {original.name}", *self.mutation(scope, 0, original)[0], *self.block(scope, depth, 1),
                self.show(copy, scope), self.show(original, scope)], copy

    def switch(self, scope, depth):
        type = Type("Choice", (self.type(scope, lambda type: type.is_valued),))
        item, head, rest = (Variable(self.name("v"), part) for part in (type.parts[0], type.parts[0], type))
        cases = [(f"case .item(let {item.name}) where {self.condition(scope.adding(item), 0)}:", [item]),
                 (f"case let .chain({head.name}, {rest.name}):", [head, rest]), ("default:", [])]
        lines = [line for label, bound in cases for line in [label, *(f"    {text}" for text in self.block(scope.adding(*bound), depth))]]
        return (braced(f"switch {self.of(type, scope, 1)}", lines),)

    def catching(self, scope, depth):
        body = self.block(replace(scope, can_throw=True), depth, 3) + [f"_ = try check(0, {self.of(INT, scope, 0)})"]
        caught = Variable(self.name("v"), INT)
        handler = [f"let {caught.name} = (error as? Failure)?.code ?? 0", *self.block(scope.adding(caught), depth)]
        return (braced("do", body)[:-1] + braced("} catch", handler),)

    def deferral(self, scope, depth):
        return braced("defer", self.block(Scope(scope.variables, scope.is_generic), depth, 1)) + ["do {}"],

    def weak_watch(self, scope, depth):
        """The object has one owner, which lets go of it at a known moment."""
        strong, watcher = self.name("strong"), self.name("watcher")
        report = f'print("{watcher}", {watcher}?.count ?? -1)'
        return (braced("do", [f"var {strong}: Tracker? = Tracker({self.of(INT, scope, 0)})", f"weak var {watcher} = {strong}",
                              *self.block(scope, depth), report, f"{strong}?.bump(1)", f"{strong} = nil", report]),)

    def stored_closure(self, scope, depth):
        parameter = Variable(self.name("p"), self.type(scope, lambda type: type.kind not in ("Tuple", "Function")))
        result = self.type(scope)
        variable = Variable(self.name("f"), function_type(parameter.type, result))
        inner, head = scope.in_closure(result, True), f"({parameter.name}: {parameter.type}) -> {result}"
        if self.random.random() < 0.3:
            return braced(f"func {variable.name}(_ {head[1:]}", self.body(inner.adding(parameter), depth, 2)), variable
        copied = [captured for captured in inner.variables if captured.is_mutable and captured.name == captured.root and self.random.random() < 0.2]
        for captured in copied:
            inner = inner.without(captured.name).adding(Variable(captured.name, captured.type))
        captures = f"[{', '.join(captured.name for captured in copied)}] " if copied else ""
        lines = braced(f"let {variable.name}: {variable.type} =", self.body(inner.adding(parameter), depth, 2))
        return [f"{lines[0]} {captures}{head} in", *lines[1:]], variable

    def update(self, scope, depth):
        place = self.place(scope)
        if not place:
            return None
        text, type, others = place
        item = Variable(self.name("p"), type, True, True)
        # A local function that captures the variable would be rejected as an overlapping access.
        others = replace(others, variables=tuple(each for each in others.variables if each.type.kind != "Function"))
        lines = braced(f"update(&{text})", self.block(others.in_closure(None, False).adding(item), depth))
        return ([f"{lines[0]} ({item.name}: inout {type}) -> Void in", *lines[1:]],)

    def rotation(self, scope, depth):
        """Two variables that trade places in a loop become block arguments that do."""
        type = self.type(scope)
        one, other = (Variable(self.name("v"), type, True) for _ in range(2))
        trade = self.random.choice([f"swap(&{one.name}, &{other.name})", f"({one.name}, {other.name}) = ({other.name}, {one.name})"])
        lines = [f"var {variable.name}: {type} = {self.of(type, scope, 1)}" for variable in (one, other)]
        return lines + braced("for _ in 0..<3", [trade, *self.block(scope.adding(one, other), depth, 1)]), one, other

    def body(self, scope, depth, count):
        lines, scope = self.statements(scope, depth, count)
        return lines + [f"return {self.of(scope.result, scope, 2)}"]
