"""Makes a Swift program smaller for as long as it still shows a fault. It knows only lines and brackets."""
import re

OPENERS, CLOSERS = "([{", ")]}"
QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')


def nesting(line):
    code = QUOTED.sub("", line)
    return code.count("{") - code.count("}")


def statement_end(lines, start):
    """The line after the statement or declaration that begins at `start`."""
    depth, end = nesting(lines[start]), start + 1
    while depth > 0 and end < len(lines):
        depth += nesting(lines[end])
        end += 1
    return end


def without_statement(lines, start):
    if lines[start].lstrip().startswith("}"):
        return
    end = statement_end(lines, start)
    yield lines[:start] + lines[end:]
    if end - start > 2 and re.match(r"\s*(if|do|for|defer)\b", lines[start]):
        inner = [line for line in lines[start + 1:end - 1] if not re.match(r"\s*} (else|catch)", line)]
        yield lines[:start] + inner + lines[end:]


def bracketed(line):
    """Each call or group, outermost first, as (start, end, arguments)."""
    stack, found = [], []
    for position, character in enumerate(QUOTED.sub(lambda match: "_" * len(match[0]), line)):
        if character in OPENERS:
            stack.append([position])
        elif character == "," and stack:
            stack[-1].append(position)
        elif character in CLOSERS and stack:
            marks = stack.pop() + [position]
            if character == ")":
                callee = re.search(r"\.?\w*$", line[:marks[0]])
                found.append((callee.start(), position + 1, [line[left + 1:right].strip() for left, right in zip(marks, marks[1:])]))
    return sorted(found, key=lambda group: group[0] - group[1])


def with_simpler_line(lines, index):
    line = lines[index]
    if re.match(r"\s*(@\S+ )?(\w+ )*(func|init|case)\b", line):
        return
    for start, end, arguments in bracketed(line):
        replacements = [""] if line[start] == "." else ["1", *arguments]
        for replacement in replacements:
            if len(replacement) < end - start - 2:
                yield [*lines[:index], line[:start] + replacement + line[end:], *lines[index + 1:]]


def sweep(lines, candidates_at, still_fails):
    """From the last line up, since a declaration can only go once its uses have."""
    index = len(lines) - 1
    while index >= 0:
        smaller = next((candidate for candidate in candidates_at(lines, index) if still_fails("\n".join(candidate) + "\n")), None)
        is_same_line = smaller is not None and len(smaller) == len(lines)
        lines = lines if smaller is None else smaller
        index -= not is_same_line
    return lines


def shrink(source, still_fails):
    lines, before = source.splitlines(), None
    while lines != before:
        before = lines
        lines = sweep(lines, without_statement, still_fails)
        if lines == before:
            lines = sweep(lines, with_simpler_line, still_fails)
    return "\n".join(lines) + "\n"
