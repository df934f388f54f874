"""Parses source code with tree-sitter, and visits the parts of a tree that matter.

A search of the text says where to look, and the tree says what is there. tree-sitter's queries would visit
every node, and are quadratic in very deep or broken code, as is asking each node for its parent.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from operator import attrgetter
from pkgutil import resolve_name

from tree_sitter import Language, Node, Parser

from .language import UnscannableError

_WORD = re.compile(rb"[\w$\x80-\xff]+")
_END = attrgetter("end_byte")
_CHUNK = 4096
MAX_PASSES = 50


@cache
def _load(grammar: str) -> Language:
    return Language(resolve_name(grammar)())


class ParsedCode:
    """A file's syntax tree. Making one raises `UnscannableError` if the parser would take too long.

    `grammar` names a function of a wheel, as `tree_sitter_go:language` does. It is imported at its first use.
    """

    def __init__(self, text: str, grammar: str) -> None:
        self.source = text.encode()
        self._allowance = MAX_PASSES * (len(self.source) + _CHUNK)
        parser = Parser(_load(grammar))
        tree = parser.parse(self._read)
        if self._allowance < 0:
            raise UnscannableError("has too many syntax errors")
        # This reuses the tree, whose nodes then take their text from the source and not through `_read`.
        self.root = parser.parse(self.source, tree).root_node

    def _read(self, offset: int, _: object) -> bytes:
        # The parser reads to the end again for each comment or string that is left open.
        chunk = self.source[offset : offset + _CHUNK]
        self._allowance -= len(chunk)
        return chunk if self._allowance >= 0 else b""

    def places(self, pattern: re.Pattern[bytes]) -> Iterator[int]:
        """The offsets at which a pattern matches."""
        return (match.start() for match in pattern.finditer(self.source))

    def mentions(self, words: Collection[bytes]) -> Iterator[int]:
        """Where the words occur. The caller may drop words as it goes."""
        for match in _WORD.finditer(self.source):
            if match[0] in words:
                yield match.start()
            elif not words:
                return

    def nodes_at(self, places: Iterable[int]) -> Iterator[tuple[Node, bool]]:
        """Each node around the sorted offsets, once, and whether it lies where no code runs, as in a type."""
        enclosing = [(len(self.source) + 1, self.root.named_children, False)]
        for place in places:
            while enclosing[-1][0] <= place:
                enclosing.pop()
            _, children, is_static = enclosing[-1]
            while (index := bisect_right(children, place, key=_END)) < len(children):
                if (node := children[index]).start_byte > place:
                    break
                yield node, is_static
                children, is_static = node.named_children, self._is_static_within(node, is_static)
                enclosing.append((node.end_byte, children, is_static))

    def _is_static_within(self, node: Node, is_static: bool) -> bool:
        """Whether no code runs within a node, given whether any does around it."""
        return is_static


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def field_text(node: Node | None, *fields: str) -> str:
    """The text of the first of these fields that a node has."""
    return text_of(next(filter(None, map(node.child_by_field_name, fields)), None)) if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def error_line(root: Node) -> int:
    """The line of the first syntax error in a tree, or 0 if it has none."""
    node = root
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return line_of(node) if root.has_error else 0


def parts_of(node: Node | None) -> list[Node]:
    """A node's named children, without comments."""
    return [child for child in node.named_children if not child.type.endswith("comment")] if node else []
