"""The types of generated programs, and the scopes that hold their variables."""
import re
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Type:
    kind: str
    parts: tuple = ()

    def __str__(self):
        names = [str(part) for part in self.parts]
        if self.kind == "Tuple":
            return f"({', '.join(names)})"
        if self.kind == "Function":
            return f"({names[0]}) -> {names[1]}"
        if self.kind == "Dictionary":
            return f"Dictionary<Int, {names[0]}>"
        return f"{self.kind}<{', '.join(names)}>" if names else self.kind

    def contains(self, *kinds):
        return self.kind in kinds or any(part.contains(*kinds) for part in self.parts)

    def substitute(self, argument):
        return argument if self == T else Type(self.kind, tuple(part.substitute(argument) for part in self.parts))

    @property
    def is_valued(self):
        """It conforms to the prelude's protocol."""
        return not self.contains("Function", "Tuple", "any Valued")

    @property
    def is_plain(self):
        """It cannot hold a closure or an unknown value. Only such types may be shared and mutable: then no cycle forms."""
        return not self.contains("Function", "any Valued", "Erased", "Thunk", "T")


INT, STRING, TRACKER, RECORD = Type("Int"), Type("String"), Type("Tracker"), Type("Record")
ERASED, THUNK, EXISTENTIAL, T = Type("Erased"), Type("Thunk"), Type("any Valued"), Type("T")


def function_type(parameter, result):
    return Type("Function", (parameter, result))


def array_of(element):
    return Type("Array", (element,))


# What loops, indices and aliases work on.
NUMERIC_TYPES = [INT, array_of(INT), array_of(INT), array_of(array_of(INT)), array_of(RECORD), RECORD, Type("Cell", (INT,)),
                 Type("Cell", (array_of(INT),)), array_of(Type("Cell", (INT,))), function_type(INT, INT),
                 Type("Tree", (INT,)), Type("Link", (INT,)), Type("Dictionary", (array_of(INT),))]


def random_type(random, is_generic, accept=lambda _: True, depth=2):
    def part(accept_part=lambda _: True):
        return random_type(random, is_generic, accept_part, depth - 1)

    def valued():
        return part(lambda type: type.is_valued)

    leaves = [INT] * 4 + [TRACKER] * 3 + [STRING, RECORD, ERASED, THUNK, EXISTENTIAL] + [T] * (6 * is_generic)
    makers = [
        lambda: Type("Array", (part(),)),
        lambda: Type("Array", (valued(),)),
        lambda: Type("Optional", (part(lambda type: type.kind != "Optional"),)),
        lambda: Type("Dictionary", (part(lambda type: type.is_valued and type.kind != "Optional"),)),
        lambda: Type("Tuple", (part(), part())),
        lambda: Type("Pair", (valued(), valued())),
        lambda: Type(random.choice(["Choice", "Tree", "Watched"]), (valued(),)),
        lambda: Type(random.choice(["Choice", "Tree"]), (valued(),)),
        lambda: Type(random.choice(["Cell", "Cell", "Link"]), (part(lambda type: type.is_valued and type.is_plain),)),
        lambda: function_type(INT, INT),
        lambda: function_type(part(lambda type: type.kind not in ("Tuple", "Function")), part()),
    ]
    while True:
        type = random.choice(makers)() if depth > 0 and random.random() < 0.3 * depth else random.choice(leaves)
        if accept(type):
            return type


@dataclass(frozen=True)
class Variable:
    name: str  # or an element of a variable, as in `v1[v2]`
    type: Type
    is_mutable: bool = False
    is_inout: bool = False

    @property
    def root(self):
        return re.match(r"\w+", self.name)[0]


@dataclass(frozen=True)
class Scope:
    variables: tuple = ()
    is_generic: bool = False
    result: Type = None  # None where `return` is not allowed
    can_throw: bool = False
    is_in_loop: bool = False

    def adding(self, *variables):
        return replace(self, variables=self.variables + variables)

    def without(self, name):
        """For code that runs while `name` is being changed."""
        return replace(self, variables=tuple(variable for variable in self.variables if variable.root != name))

    def in_closure(self, result, escapes):
        visible = tuple(variable for variable in self.variables if not escapes or not variable.is_mutable
                        or (variable.type.is_plain and not variable.is_inout))
        return Scope(visible, self.is_generic, result)
