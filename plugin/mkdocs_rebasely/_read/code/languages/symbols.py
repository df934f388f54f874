"""Finds the functions, classes, methods, types and constants that a file defines."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from tree_sitter import Node

from ..files.paths import extension
from . import language_of
from .language import Grammar, UnscannableError
from .parsing import line_of

MAX_DEPTH = 5


def parse(path: str, text: str) -> tuple[Grammar, Node] | None:
    """A file's grammar and syntax tree, or None if it is not in a language that we parse."""
    language = language_of(path)
    with suppress(UnscannableError):
        if language and (root := language.grammar.parse(text, extension(path))):
            return language.grammar, root
    return None


def symbols_of(path: str, text: str) -> dict[str, range] | None:
    """The lines of each symbol, by a name such as `retry` or `Box.put`. None if the file can't be parsed."""
    if not (parsed := parse(path, text)):
        return None
    symbols: dict[str, range] = {}
    for name, node in _definitions(*parsed, ()):
        # Overloads, or a getter and its setter, make one symbol.
        first = symbols[name].start if name in symbols else _first_line(node)
        symbols[name] = range(first, _last_line(node) + 1)
    return symbols


def symbol_lines(path: str, text: str, symbols: Collection[str]) -> set[int] | None:
    """The lines of some symbols. None means the whole file: none is named, or it can't be parsed."""
    if not symbols or (lines_by_name := symbols_of(path, text)) is None:
        return None
    return {line for name in symbols for line in lines_by_name.get(name, ())}


def only_lines(text: str, lines: set[int] | None) -> list[str]:
    """The lines of a text with these numbers, or all of them for None."""
    numbered = enumerate(text.removesuffix("\n").split("\n") if text else [], 1)
    return [line for number, line in numbered if lines is None or number in lines]


def _definitions(
    grammar: Grammar, parent: Node, names: tuple[str, ...], wrapper: Node | None = None
) -> Iterator[tuple[str, Node]]:
    """Each definition's full name, with the outermost node that belongs to it."""
    is_alone = sum(child.type in grammar.definitions for child in parent.named_children) == 1
    for node in parent.named_children:
        if node.type in grammar.wrappers:
            yield from _definitions(grammar, node, names, wrapper or node)
        elif node.type in grammar.definitions:
            full_name = (*names, grammar.name_of(node))
            if node.type not in grammar.extensions:
                yield ".".join(full_name), wrapper if wrapper and is_alone else node
            body = node.child_by_field_name("body") or node.child_by_field_name("value")
            if (
                body
                and len(full_name) < MAX_DEPTH
                and (node.type in grammar.scopes or body.type in grammar.scopes)
            ):
                yield from _definitions(grammar, body, full_name)
        elif wrapper and node.type in grammar.scopes:
            # A Worker's handlers are the members of `export default { ... }`.
            yield from _definitions(grammar, node, (*names, "default"))
        elif wrapper and node.type == "satisfies_expression":
            yield from _definitions(grammar, node, names, wrapper)


def _first_line(node: Node) -> int:
    """The line on which a definition starts, with the decorators and the comments right above it."""
    while (above := node.prev_named_sibling) and above.type.endswith(
        ("comment", "decorator", "attribute_item")
    ):
        before = above.prev_named_sibling
        ends_another_line = before and _last_line(before) == line_of(above)
        if _last_line(above) < line_of(node) - 1 or ends_another_line:
            break
        node = above
    return line_of(node)


def _last_line(node: Node) -> int:
    # A node may take in the line break after it.
    return node.end_point[0] + (node.end_point[1] > 0)
