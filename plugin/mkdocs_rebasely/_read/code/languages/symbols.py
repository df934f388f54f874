"""Finds the functions, classes, members, types and constants that a file defines, or its keys.

A symbol is a list of ranges of lines, since one name may be defined in several places: overloads, a getter
and its setter, a type and a constant.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct
from tree_sitter import Node

from ...._repo.problems import UnreadableError
from ..files.paths import extension
from . import keys, language_of
from .language import Grammar, UnscannableError
from .parsing import error_line, line_of

MAX_DEPTH = 8
"""How deep members may nest."""

Ranges = tuple[range, ...]
"""Line numbers, from 1. The ranges are in order, and none touches another."""


class FileSymbols(Struct, frozen=True):
    """What reading the symbols of one file finds."""

    ranges: Mapping[str, Ranges] | None
    """By a name such as `retry` or `Box.put`. None if no symbol could be read."""
    problem: str = ""
    """Why some or all may be missing. It completes "it ...", as in "has a syntax error on line 3"."""
    doubtful: Ranges = ()
    """The lines within which a syntax error may have moved the end of a symbol."""

    def of(self, name: str) -> Ranges:
        """The lines of a symbol, if it is there. `Box::put` is `Box.put`, as Rust writes it."""
        ranges = self.ranges or {}
        return ranges.get(name) or ranges.get(name.replace("::", "."), ())


def parse(path: str, text: str) -> tuple[Grammar, Node] | None:
    """A file's grammar and syntax tree, or None if it is not in a language that we parse."""
    language = language_of(path)
    with suppress(UnscannableError):
        if language and (root := language.grammar.parse(text, extension(path))):
            return language.grammar, root
    return None


def has_symbols(path: str) -> bool:
    """Whether symbols are read in such a file."""
    return bool(language_of(path)) or extension(path) in keys.SUFFIXES


def find_symbols(path: str, text: str) -> FileSymbols:
    """The symbols of a file, or the reason why it gives none."""
    if extension(path) in keys.SUFFIXES:
        try:
            return FileSymbols(_joined(keys.read_keys(path, text), text))
        except UnreadableError as error:
            return FileSymbols(None, f"can't be parsed at line {error.line} ({error.message})")
    language = language_of(path)
    try:
        root = language.grammar.parse(text, extension(path)) if language else None
    except UnscannableError as error:
        return FileSymbols(None, str(error))
    if not (language and root):
        return FileSymbols(None, "is in a language whose symbols are not read")
    definitions = list(_definitions(language.grammar, root))
    aliases = ((alias, lines) for name, lines in definitions for alias in language.grammar.aliases(name))
    ranges = _joined(definitions, text)
    ranges |= _joined(((alias, lines) for alias, lines in aliases if alias not in ranges), text)
    if not root.has_error:
        return FileSymbols(ranges)
    problem = f"has syntax that can't be parsed, on line {error_line(root)}"
    return FileSymbols(ranges, problem, _doubtful_lines(root))


def symbols_of(path: str, text: str) -> Mapping[str, Ranges] | None:
    """The lines of each symbol, by a name such as `retry` or `Box.put`. None if the file can't be parsed."""
    return find_symbols(path, text).ranges


def symbol_lines(path: str, text: str, symbols: Collection[str]) -> set[int] | None:
    """The lines of some symbols. None means the whole file: none is named, or their lines are in doubt."""
    if not symbols or (found := find_symbols(path, text)).ranges is None:
        return None
    lines = {line for name in symbols for part in found.ranges.get(name, ()) for line in part}
    may_be_hidden = found.problem and not all(name in found.ranges for name in symbols)
    return None if may_be_hidden or any(not lines.isdisjoint(part) for part in found.doubtful) else lines


def only_lines(path: str, text: str, lines: set[int] | None) -> list[str]:
    """The lines of a file with these numbers, or all of them for None."""
    every = text.removesuffix("\n").split("\n") if text else []
    if lines is None:
        return every
    # In JSON, the comma after a value only says that another key follows.
    comma = "," if extension(path) in ("json", "jsonc") else ""
    return [
        line if number + 1 in lines else line.removesuffix(comma)
        for number, line in enumerate(every, 1)
        if number in lines
    ]


def _joined(definitions: Iterable[tuple[str, range]], text: str) -> dict[str, Ranges]:
    """The ranges of each name. Those with nothing but blank lines between them become one."""
    lines = text.split("\n")
    ranges: dict[str, list[range]] = defaultdict(list)
    for name, part in sorted(definitions, key=lambda definition: definition[1].start):
        parts = ranges[name]
        if parts and not any(lines[number - 1].strip() for number in range(parts[-1].stop, part.start)):
            parts[-1] = range(parts[-1].start, max(parts[-1].stop, part.stop))
        else:
            parts.append(part)
    return {name: tuple(parts) for name, parts in ranges.items()}


def _definitions(grammar: Grammar, root: Node) -> Iterator[tuple[str, range]]:
    """Each definition's full name, with its lines."""
    # A list of neighbouring nodes, the names that they are members of, and the lines of their wrapper.
    waiting: list[tuple[Sequence[Node], tuple[str, ...], range | None]] = [(root.named_children, (), None)]
    for nodes, scope, wrapper in waiting:
        parts = sum(node.type in grammar.definitions or node.type in grammar.wrappers for node in nodes)
        for index, node in enumerate(nodes):
            if node.type in grammar.blocks:
                waiting.append((node.named_children, scope, None))
            elif node.type in grammar.definitions or node.type in grammar.wrappers:
                lines = wrapper if wrapper and parts == 1 else _lines(nodes, index)
                if node.type in grammar.wrappers:
                    waiting.append((node.named_children, scope, lines))
                names = grammar.names_of(node) if node.type in grammar.definitions else ()
                for name in filter(None, names):
                    if node.type not in grammar.extensions:
                        yield ".".join((*scope, name)), lines
                    if len(scope) + 1 < MAX_DEPTH:
                        waiting += [
                            (body.named_children, (*scope, name), None) for body in grammar.bodies_of(node)
                        ]


def _lines(nodes: Sequence[Node], index: int) -> range:
    """The lines of one of some neighbouring nodes, with the decorators and the comments right above it."""
    first = index
    while first and nodes[first - 1].type.endswith(("comment", "decorator", "attribute_item")):
        above = nodes[first - 1]
        ends_another_line = first > 1 and _last_line(nodes[first - 2]) == line_of(above)
        is_apart = _last_line(above) < line_of(nodes[first]) - 1
        if above.type.endswith("comment") and (is_apart or ends_another_line):
            break
        first -= 1
    return range(line_of(nodes[first]), _last_line(nodes[index]) + 1)


def _last_line(node: Node) -> int:
    # A node may take in the line break after it.
    return node.end_point[0] + (node.end_point[1] > 0)


def _doubtful_lines(root: Node) -> Ranges:
    """Each outermost statement that holds an error. One between statements may be the end of any of them."""
    broken = [node for node in root.children if node.has_error]
    if root.is_error or any(node.is_error for node in broken):
        return (range(1, _last_line(root) + 1),)
    return tuple(range(line_of(node), _last_line(node) + 1) for node in broken)
