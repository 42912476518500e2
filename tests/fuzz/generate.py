#!/usr/bin/env python3
"""Prints the Swift script of a seed: independent, well-typed, terminating programs that share one compilation.

Given N arguments, the script runs program N. Program 0 is top-level code, with global variables."""
import argparse
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from expressions import parameter_type
from idioms import Idioms
from program_types import INT, NUMERIC_TYPES, T, Scope, Type, Variable, random_type
from statements import braced


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple
    result: Type
    throws: bool
    is_recursive: bool

    @property
    def changes_argument(self):
        return any(parameter.is_inout for parameter in self.parameters)


class Generator(Idioms):
    """A function calls those before it, and itself while it has fuel."""

    def recursive_body(self, function, scope):
        inout = next((parameter.name for parameter in function.parameters if parameter.is_inout), None)
        lines, inner = self.statements(scope.adding(Variable("fuel", INT)), 1, self.random.randint(0, 2))
        call = "try " * function.throws + self.call(function, T, inner.without(inout), 1, inout, "fuel - 1")
        result = Variable(self.name("v"), function.result)
        ending = [f"let {result.name}: {result.type} = {call}", *self.body(inner.adding(result), 1, 1)]
        return (braced("if fuel <= 0", [f"return {self.of(function.result, scope, 1)}"]) + lines
                + self.random.choice([ending, [f"return {call}"]]))

    def function(self, shared):
        random = self.random
        scope = Scope(is_generic=random.random() < 0.35)
        parameters = [Variable("seed", T)] * scope.is_generic
        parameters += [Variable(self.name("p"), self.type(scope)) for _ in range(random.randint(1, 2))]
        if random.random() < 0.3:
            parameters[-1] = replace(parameters[-1], is_mutable=True, is_inout=True)
        function = Function(self.name("function"), tuple(parameters), self.type(scope), random.random() < 0.2, random.random() < 0.25)
        written = ["_ fuel: Int"] * function.is_recursive
        written += [f"_ {each.name}: {f'inout {each.type}' if each.is_inout else parameter_type(each.type)}" for each in parameters]
        head = (f"{random.choice(['', '', '@inline(never) '])}func {function.name}{'<T: Valued>' * scope.is_generic}"
                f"({', '.join(written)}){' throws' * function.throws} -> {function.result}")
        scope = Scope(shared + function.parameters, scope.is_generic, function.result, function.throws)
        lines = self.recursive_body(function, scope) if function.is_recursive else self.body(scope, 2, random.randint(1, 2))
        self.functions.append(function)
        return braced(head, lines)

    def use_of(self, function, scope):
        argument = self.type(scope, lambda type: type.is_valued)
        changed = [Variable(self.name("v"), each.type.substitute(argument), True) for each in function.parameters if each.is_inout]
        result = Variable(self.name("v"), function.result.substitute(argument))
        call = self.call(function, argument, scope, 1, changed[0].name if changed else None)
        lines = [f"var {each.name}: {each.type} = {self.of(each.type, scope, 1)}" for each in changed]
        lines += [f"let {result.name}: {result.type} = {'try ' * function.throws}{call}"]
        lines += [self.show(each, scope) for each in [result, *changed]]
        return braced("do", lines, '} catch { print("failed") }' if function.throws else "}")

    def static_variables(self):
        variables = tuple(Variable(f"{self.name('Shared')}.value", self.type(Scope(), lambda type: type.is_plain), True)
                          for _ in range(self.random.random() < 0.4))
        return [f"enum {each.root} {{ static var value: {each.type} = {self.of(each.type, Scope(), 1)} }}" for each in variables], variables

    def small_program(self, number):
        """One statement with something in it, over one variable."""
        type = self.random.choice(self.favourite_types)
        first = Variable(self.name("v"), type, True)
        middle, scope = self.nested_statement(Scope().adding(first))
        body = [f"var {first.name}: {type} = {self.constructed(type, Scope(), 0)}", *middle,
                *(self.show(variable, scope) for variable in scope.variables)]
        return braced(f"func run{number}()", body) + [f"if chosen == {number} {{ run{number}() }}"]

    def program(self, number):
        lines, shared = self.static_variables()
        first = [Variable(self.name("v"), type, True) for type in self.random.sample(self.favourite_types, 2)]
        body = [f"var {each.name}: {each.type} = {self.constructed(each.type, Scope(), 0)}" for each in first]
        if number == 0:
            lines, body, shared, first = lines + body, [], shared + tuple(each for each in first if each.type.is_plain), []
        lines += [line for _ in range(self.random.choice([0, 1, 1, 2])) for line in self.function(shared)]
        middle, scope = self.statements(Scope(shared).adding(*first), 2, self.random.randint(1, 3))
        body += middle + [line for function in self.functions for line in self.use_of(function, scope)]
        body += [self.show(variable, scope) for variable in scope.variables]
        if number == 0:
            return lines + braced("if chosen == 0", body)
        call = self.random.choice([f"run{number}()", f"for _ in 0..<2 {{ run{number}() }}"])
        return lines + braced(f"func run{number}()", body) + [f"if chosen == {number} {{ {call} }}"]


def generate(seed, count, is_small=False):
    """The prelude and the programs. In half of the scripts no release shows, which leaves the optimizer more room."""
    random = Random(seed)
    prelude = Path(__file__).with_name("prelude.swift").read_text().splitlines()
    shows_releases = seed % 2 == 1
    types = random.sample(NUMERIC_TYPES, random.choice([1, 5])) + [random_type(random, False) for _ in range(4)]
    make = Generator.small_program if is_small else Generator.program
    programs = [make(Generator(Random(f"{seed} {number}"), f"_{number}", random.sample(types, 3), shows_releases), number)
                for number in range(count)]
    parts = [[line for line in prelude if shows_releases or "deinit" not in line], *programs]
    return ["\n".join(lines) + "\n" for lines in parts]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("--programs", type=int, default=1, help="how many the script holds")
    parser.add_argument("--small", action="store_true", help="make each program one compound statement")
    arguments = parser.parse_args()
    print("".join(generate(arguments.seed, arguments.programs, arguments.small)), end="")
