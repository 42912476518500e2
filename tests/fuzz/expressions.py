"""Makes an expression of a given type. Every expression can stand before a dot, and few trap."""
from program_types import EXISTENTIAL, INT, RECORD, STRING, T, TRACKER, Type, Variable, array_of, function_type, random_type

INTEGER_FORMS = ["{} &+ {}", "{} &- {}", "{} &* {}", "{} ^ {}", "({} & 255) + ({} % 9)", "({} % 99) - ({} & 7)", "({} % 50) * ({} >> 58)",
                 "{} / (({} & 7) + 1)", "{} % (({} & 7) + 2)", "{} << ({} % 70)", "{} &>> {}", "min({}, {})", "max({}, {})",
                 "Int(Int8(truncatingIfNeeded: {} &* 37 &+ {}))", "Int(UInt32(truncatingIfNeeded: {} &- {}) / 3)",
                 "Int(Double({} % 999) / 4) &+ {}"]
TRAPPING_FORMS = ["same({} &+ 0x7fff_ffff_ffff_fff0) + {}", "same({} &<< 59) * {}", "{} / hidden({})", "Int(UInt8(hidden({} &- {})))"]


def members(type):
    """The stored parts of a value, as (name, type)."""
    if type == RECORD:
        return [("count", INT), ("name", STRING), ("owner", Type("Optional", (TRACKER,))), ("items", array_of(INT))]
    names = {"Pair": ["first", "second"], "Tuple": ["0", "1"], "Cell": ["content"], "Link": ["content"]}.get(type.kind, [])
    if type.kind == "Watched":
        return [("stored", *type.parts), ("computed", *type.parts)]
    single = {"Tracker": [("count", INT)], "Erased": [("base", EXISTENTIAL)], "Thunk": [("body", function_type(INT, INT))]}
    return single.get(type.kind, list(zip(names, type.parts)))


def paths(text, type):
    yield text, type
    for name, part in members(type):
        yield from paths(f"{text}.{name}", part)


def parameter_type(type):
    return f"@escaping {type}" if type.kind == "Function" else str(type)


class Expressions:
    def __init__(self, random, suffix, favourite_types):
        """With few types in a program, its values meet more often."""
        self.random = random
        self.suffix = suffix
        self.favourite_types = favourite_types
        self.functions = []
        self.name_count = 0

    def name(self, prefix):
        self.name_count += 1
        return f"{prefix}{self.name_count}{self.suffix}"

    def type(self, scope, accept=lambda _: True):
        types = [variable.type for variable in scope.variables] + self.favourite_types + [T] * (3 * scope.is_generic)
        known = [type for type in types if accept(type)]
        if known and self.random.random() < 0.9:
            return self.random.choice(known)
        return random_type(self.random, scope.is_generic, accept)

    def of(self, type, scope, depth):
        known = [text for variable in scope.variables for text, part in paths(variable.name, variable.type) if part == type]
        if known and (self.random.random() < (0.85 if depth <= 0 else 0.35) or (type == T and depth <= 0)):
            return self.random.choice(known)
        if depth > 0 and (type == T or self.random.random() < 0.5):
            return self.derived(type, scope, depth - 1)
        return self.constructed(type, scope, depth - 1)

    def condition(self, scope, depth):
        test = f"({self.of(INT, scope, depth)} & 3) {self.random.choice(['==', '!=', '<', '>'])} {self.random.randint(1, 2)}"
        if self.random.random() < 0.4:
            test = f"{self.of(INT, scope, depth)} {self.random.choice(['==', '!=', '<', '<=', '>', '>='])} {self.of(INT, scope, 0)}"
        if depth > 0 and self.random.random() < 0.25:
            return f"({test} {self.random.choice(['&&', '||'])} {self.condition(scope, depth - 1)})"
        return f"({test})"

    def closure(self, parameters, result, scope, depth, escapes=False):
        variables = [Variable(self.name("p"), type) for type in parameters]
        head = ", ".join(f"{variable.name}: {parameter_type(variable.type)}" for variable in variables)
        inner = scope.in_closure(result, escapes).adding(*variables)
        return f"{{ ({head}) -> {result} in {self.of(result, inner, depth)} }}"

    def digest(self, text, type, scope):
        """An Int that depends on as much of the value as can be seen."""
        if type.is_valued or type == EXISTENTIAL:
            return f"{text}.value"
        if type.kind == "Function":
            return self.digest(f"{text}({self.of(type.parts[0], scope, 0)})", type.parts[1], scope)
        item = self.name("p")
        inner = scope.in_closure(INT, False)
        if type.kind == "Tuple":
            left, right = (self.digest(f"{item}.{index}", part, inner) for index, part in enumerate(type.parts))
            return f"call({text}, {{ ({item}: {type}) -> Int in {left} &+ {right} }})"
        part = type.parts[0]
        return f"{text}.map({{ ({item}: {parameter_type(part)}) -> Int in {self.digest(item, part, inner)} }}).value"

    def call(self, function, argument, scope, depth, changed=None, fuel=None):
        arguments = [f"&{changed}" if parameter.is_inout else self.of(parameter.type.substitute(argument), scope, depth)
                     for parameter in function.parameters]
        fuels = [fuel or str(self.random.randint(0, 3))] * function.is_recursive
        return f"{function.name}({', '.join(fuels + arguments)})"

    def call_giving(self, type, scope, depth):
        candidates = [(function, argument) for function in self.functions if not function.changes_argument
                      for argument in (type, *type.parts, self.type(scope, lambda other: other.is_valued))
                      if argument.is_valued and function.result.substitute(argument) == type]
        if not candidates:
            return f"hidden({self.of(type, scope, depth)})"
        function, argument = self.random.choice(candidates)
        text = self.call(function, argument, scope, depth)
        if not function.throws:
            return text
        return f"((try? {Type('Array', (type,))}([{text}]))?.first ?? {self.of(type, scope, 0)})"

    def derived(self, type, scope, depth):
        def same():
            return self.of(type, scope, depth)

        other = self.type(scope)
        callees = [variable for variable in scope.variables if variable.type.kind == "Function" and variable.type.parts[1] == type]
        makers = [
            lambda: f"{self.random.choice(['same', 'hidden'])}({same()})",
            lambda: f"pick({self.condition(scope, 0)}, {same()}, {self.of(type, scope.in_closure(type, False), depth)})",
            lambda: f"({self.condition(scope, 0)} ? {same()} : {same()})",
            lambda: f"call({self.of(other, scope, depth)}, {self.closure([other], type, scope, depth)})",
            lambda: f"element({self.of(Type('Array', (type,)), scope, depth)}, {self.of(INT, scope, 0)}, {same()})",
            lambda: f"iterate({self.random.randint(0, 3)}, {same()}, {self.closure([type], type, scope, depth)})",
            lambda: f"{self.of(Type('Array', (other,)), scope, depth)}.reduce({same()}, {self.closure([type, other], type, scope, depth)})",
        ] + [lambda: self.call_giving(type, scope, depth)] * 3
        makers += [lambda callee=callee: f"{callee.name}({self.of(callee.type.parts[0], scope, depth)})" for callee in callees[-3:]] * 2
        if type.kind != "Optional":
            makers.append(lambda: f"({self.of(Type('Optional', (type,)), scope, depth)} ?? {self.of(type, scope.in_closure(type, False), depth)})")
        if type.is_valued:
            makers.append(lambda: f"{same()}.bumped({self.of(INT, scope, 0)})")
        if type in (INT, STRING, TRACKER, RECORD):
            makers.append(lambda: f"(({self.of(EXISTENTIAL, scope, depth)} as? {type}) ?? {same()})")
        return self.random.choice(makers)()

    def constructed(self, type, scope, depth):
        def of(part):
            return self.of(part, scope, depth)

        def valued():
            return self.type(scope, lambda other: other.is_valued and (depth > 0 or not other.contains("Erased")))

        random, parts = self.random, type.parts
        makers = {
            "Int": lambda: self.integer(scope, depth),
            "String": lambda: random.choice(['String("a")', 'String("a text too long to be stored inline")', f"String({of(INT)})"]),
            "Tracker": lambda: f"(Holder({of(INT)}, {of(TRACKER)}) as Tracker)" if random.random() < 0.2 else f"Tracker({of(INT)})",
            "Record": lambda: f"Record({', '.join(f'{name}: {of(part)}' for name, part in members(type))})",
            "Erased": lambda: f"Erased(base: {of(valued())})",
            "Thunk": lambda: f"Thunk(body: {of(function_type(INT, INT))}, argument: {of(INT)})",
            "any Valued": lambda: f"({of(valued())} as any Valued)",
            "T": lambda: "seed",
            "Array": lambda: self.array(type, scope, depth),
            "Optional": lambda: f"{type}.none" if random.random() < 0.3 else f"{type}.some({of(parts[0])})",
            "Dictionary": lambda: f"([{random.randint(0, 3)}: {of(parts[0])}] as {type})",
            "Tuple": lambda: f"({of(parts[0])}, {of(parts[1])})",
            "Pair": lambda: f"{of(Type('Pair', parts[::-1]))}.swapped" if random.random() < 0.2
            else f"Pair(first: {of(parts[0])}, second: {of(parts[1])})",
            "Cell": lambda: f"Cell({of(parts[0])})",
            "Link": lambda: f"{of(type)}.reversed()" if depth >= 0 and random.random() < 0.3
            else f"Link({of(parts[0])}, {of(type) if depth >= 0 else 'nil'})",
            "Watched": lambda: f"Watched(stored: {of(parts[0])})",
            "Tree": lambda: f"{type}.node({of(type)}, {of(parts[0])}, {of(type)}).trimmed" if depth >= 0
            else f"{type}.node(.node(.leaf, {of(parts[0])}, .leaf), {of(parts[0])}, .leaf)",
            "Choice": lambda: f"{type}." + random.choice([lambda: "nothing", lambda: f"number({of(INT)})", lambda: f"item({of(parts[0])})",
                                                          lambda: f"chain({of(parts[0])}, {of(type)})"])(),
            "Function": lambda: self.function_value(type, scope, depth),
        }
        return makers[type.kind]()

    def integer(self, scope, depth):
        if depth < 0:
            return f"Int({self.random.randint(0, 20)})"
        if self.random.random() < 0.6:
            forms = TRAPPING_FORMS if self.random.random() < 0.03 else INTEGER_FORMS
            return f"({self.random.choice(forms).format(self.of(INT, scope, depth), self.of(INT, scope, depth))})"
        type = self.type(scope)
        text = self.of(type, scope, depth)
        return f"measure({text})" if type == EXISTENTIAL else self.digest(text, type, scope)

    def array(self, type, scope, depth):
        element = type.parts[0]
        if depth < 0 or self.random.random() < 0.4:
            items = [self.of(element, scope, depth) for _ in range(self.random.choice([0, 1, 2, 3, 3]))]
            return f"([{', '.join(items)}] as {type})"
        source, other = self.of(type, scope, depth), self.type(scope)
        item = Variable(self.name("p"), element)
        test = self.condition(scope.in_closure(None, False).adding(item), depth)
        others = self.of(array_of(other), scope, depth)
        return self.random.choice([
            lambda: f"{others}.map({self.closure([other], element, scope, depth)})",
            lambda: f"{others}.compactMap({self.closure([other], Type('Optional', (element,)), scope, depth)})",
            lambda: f"{type}({others}.flatMap({self.closure([other], type, scope, depth)}).prefix(5))",
            lambda: f"{others}.enumerated().map({self.closure([INT, other], element, scope, depth)})",
            lambda: f"{type}(repeating: {self.of(element, scope, depth)}, count: {self.of(INT, scope, 0)} & 3)",
            lambda: f"(0..<4).map({self.closure([INT], element, scope, depth)})",
            lambda: f"{source}.filter({{ ({item.name}: {parameter_type(element)}) -> Bool in {test} }})",
            lambda: f"{type}({source}.{self.random.choice(['reversed()', 'dropFirst()', 'prefix(2)'])})",
            lambda: f"{type}(({source} + {self.of(type, scope, depth)}).suffix(5))",
        ])()

    def function_value(self, type, scope, depth):
        parameter, result = type.parts
        roll = self.random.random()
        if depth >= 0 and roll < 0.2:
            middle = self.type(scope, lambda other: other.kind not in ("Tuple", "Function"))
            first, second = (self.of(function_type(*pair), scope, depth) for pair in ((parameter, middle), (middle, result)))
            return f"compose({first}, {second})"
        if roll < 0.3:
            return f"(constant({self.of(result, scope, depth)}) as {type})"
        return f"({self.closure([parameter], result, scope, depth + 1, escapes=True)})"
