"""Reads a file as its tokens, without what the language's record shows to be only layout or comments."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec import Struct
from tree_sitter import Node

from ..files.paths import extension
from . import language_of
from .language import Grammar, Layout, UnscannableError
from .parsing import line_of

TEXT = "\1"
"""The prefix of a token that is text, in which signs are not operators and spaces matter."""
END = "\0"
"""The token for the end of a statement or block, which indentation or a line break may mark."""

_TEXT_NODE = re.compile("(?<!concatenated_)string|char|rune|regex|heredoc|text|comment")
_FUNCTION = re.compile("function|method|constructor")
_CONTINUATION = re.compile(rb"(?:\s|\\\n)*")
_MARKUP_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
_CLOSERS = (")", "]", "}", ">")
_BEFORE_ANNOTATION = (":", "->")

Lines = dict[int, list[str]]
"""The tokens of each line that has any, in order."""


class CodeSyntax(Struct, frozen=True):
    """A text with its layout and comments taken out."""

    path: str
    text: str
    tree: list[str] | None
    """Its nodes in order. None if it was not parsed, or not wholly."""
    logic: Lines
    imports_and_types: Lines = {}
    imports: list[range] = []
    """The lines of each import."""
    classes: set[str] = set()
    """The names of its classes."""
    functions: list[tuple[range, range]] = []
    """The lines of each function or method, and those of its body."""
    problem: str = ""
    """Why a file in a language that we parse has no tree. It completes "it ..."."""

    def as_text(self, wanted: set[int] | None) -> "CodeSyntax":
        """The same with each line as one token, as for a file that is not parsed."""
        numbered = ((number, line) for number, line in enumerate(self.text.split("\n"), 1) if line.strip())
        lines = {number: [TEXT + line] for number, line in numbered if wanted is None or number in wanted}
        return CodeSyntax(self.path, self.text, None, lines, problem=self.problem)


def read_syntax(path: str, text: str, wanted: set[int] | None = None) -> CodeSyntax:
    """The syntax of a file, or of only its `wanted` lines."""
    language, problem = language_of(path), ""
    try:
        root = language.grammar.parse(text, extension(path)) if language else None
    except UnscannableError as error:
        root, problem = None, str(error)
    if language and root:
        reader = _Reader(text, language.grammar, language.layout, wanted)
        reader.read(root)
        if not reader.error_line:
            return CodeSyntax(
                path,
                text,
                reader.tree,
                reader.logic,
                reader.imports_and_types,
                reader.imports,
                reader.classes,
                reader.functions,
            )
        problem = f"has syntax that can't be parsed, on line {reader.error_line}"
    return CodeSyntax(path, text, None, {}, problem=problem).as_text(wanted)


@cache
def _is_text(kind: str) -> bool:
    return bool(_TEXT_NODE.search(kind))


def _body_of(function: Node) -> Node | None:
    # Kotlin's grammar gives the body no field.
    unnamed = (child for child in function.children if child.type == "function_body")
    return function.child_by_field_name("body") or next(unnamed, None)


class _Reader:
    """Walks a tree without recursion, since code may nest very deeply."""

    def __init__(self, text: str, grammar: Grammar, layout: Layout, wanted: set[int] | None) -> None:
        self.tree: list[str] = []
        self.logic: Lines = defaultdict(list)
        self.imports_and_types: Lines = defaultdict(list)
        self.imports: list[range] = []
        self.classes: set[str] = set()
        self.functions: list[tuple[range, range]] = []
        self.error_line = 0
        self._has_errors = False
        self._special = {*layout.ignored, *layout.string_starts, *_BEFORE_ANNOTATION, ",", ";", "\n"}
        self._special.update(layout.statement_starts)
        self._source, self._grammar, self._layout, self._wanted = text.encode(), grammar, layout, wanted

    def read(self, root: Node) -> None:
        self._has_errors = root.has_error
        open_nodes = [self._children(root, self.logic)]
        while open_nodes:
            if inner := next(open_nodes[-1], None):
                open_nodes.append(self._children(*inner))
            else:
                open_nodes.pop()

    def _children(self, parent: Node, lines: Lines) -> Iterator[tuple[Node, Lines]]:
        """Adds the leaves of a node, and yields each of its other children, to be read before it goes on."""
        grammar, kind, children, source = self._grammar, parent.type, parent.children, self._source
        is_text = _is_text(kind)
        # Parentheses end an optional chain: `(a?.b).c` fails where `a?.b.c` does not.
        is_group = kind in self._layout.groups and not self._ends_chain(parent)
        is_plain = not (is_group or self._has_errors or "jsx" in kind) and self._wanted is None
        if self._has_errors:
            self._check(parent)
        if kind in grammar.imports:
            self.imports.append(range(line_of(parent), parent.end_point[0] + 2))
        elif kind in grammar.definitions:
            self._add_definition(parent)
        is_wanted = self._wanted is None or line_of(parent) in self._wanted
        if is_wanted and not is_group:
            self.tree.append(END + kind)
        offset = parent.start_byte
        for index, child in enumerate(children):
            start, child_kind = child.start_byte, child.type
            if start > offset and (is_text or not _CONTINUATION.fullmatch(source, offset, start)):
                self._add_hidden(offset, start, children[index - 1] if index else parent, lines)
            offset = child.end_byte
            if child_kind.endswith("comment"):
                self._add_comment(child)
            elif child.child_count:
                is_import_or_type = child_kind in grammar.imports or child_kind in grammar.annotations
                yield child, self.imports_and_types if is_import_or_type else lines
            elif is_plain and child_kind not in self._special and not _is_text(child_kind) and offset > start:
                # Most leaves are names and signs, so these take the shortest way.
                text = source[start:offset].decode()
                lines[child.start_point[0] + 1].append(text)
                self.tree.append(text)
            elif child.is_missing or not self._is_layout(child_kind, kind, children, index):
                is_on_new_line = index > 0 and children[index - 1].end_point[0] < child.start_point[0]
                if is_on_new_line and child_kind in self._layout.statement_starts:
                    self._add_text(";", line_of(child), lines)
                following = children[index + 1] if index + 1 < len(children) else child
                is_import_or_type = child_kind in _BEFORE_ANNOTATION and following.type in grammar.annotations
                self._add_leaf(child, kind, self.imports_and_types if is_import_or_type else lines, is_group)
        end = parent.end_byte
        if end > offset and (is_text or not _CONTINUATION.fullmatch(source, offset, end)):
            self._add_hidden(offset, end, children[-1] if children else parent, lines)
        if is_wanted and not is_group:
            self.tree.append(END)
        if is_wanted and lines and kind.endswith(("statement", "block")):
            lines[next(reversed(lines))].append(END)

    def _ends_chain(self, group: Node) -> bool:
        is_followed = self._source.startswith((b".", b"(", b"["), group.end_byte)
        return is_followed and self._source.find(b"?.", group.start_byte, group.end_byte) >= 0

    def _add_definition(self, node: Node) -> None:
        if "class" in node.type:
            self.classes.update(self._grammar.names_of(node))
        elif _FUNCTION.search(node.type) and (body := _body_of(node)):
            # The line of an opening brace is the end of the signature.
            first = line_of(body) + self._source.startswith(b"{", body.start_byte)
            stop = node.end_point[0] + 2
            self.functions.append((range(line_of(node), stop), range(first, stop)))

    def _is_layout(self, kind: str, parent: str, siblings: list[Node], index: int) -> bool:
        """Whether a leaf could be left out or spelled otherwise, and the code would mean the same."""
        if kind in self._layout.ignored:
            return True
        if kind not in (",", ";"):
            return False
        after = range(index + 1, len(siblings))
        following = next((siblings[n].type for n in after if not siblings[n].type.endswith("comment")), "")
        if kind == ";":
            return self._layout.has_optional_semicolons and (not following or parent in self._layout.members)
        before = (siblings[n] for n in reversed(range(index)) if not siblings[n].type.endswith("comment"))
        follows_item = next((sibling.is_named for sibling in before), False)
        is_trailing = following in _CLOSERS and follows_item and parent in self._layout.lists
        # Without its comma, a tuple of one is no tuple.
        if is_trailing and "tuple" in parent and not any(sibling.type == "," for sibling in siblings[:index]):
            return False
        return is_trailing or parent in self._layout.members

    def _add_leaf(self, leaf: Node, parent: str, lines: Lines, is_group: bool) -> None:
        kind, line = leaf.type, line_of(leaf)
        self._check(leaf)
        text = self._source[leaf.start_byte : leaf.end_byte].decode()
        if kind == "jsx_text":
            # Formatters wrap the text of markup, where only spaces within a line are kept.
            line += text[: len(text) - len(text.lstrip())].count("\n")
            self._add_text(" ".join(filter(None, _MARKUP_BREAK.split(text))), line, lines)
        elif kind in self._layout.string_starts:
            self._add_text(text.rstrip("\"'"), line, lines)
        elif (leaf.is_named and _is_text(kind)) or "jsx" in parent or "\n" in text.strip():
            self._add_text(text, line, lines)
        elif text.strip() and self._is_wanted(line):
            lines[line].append(text)
            if not (is_group and kind in ("(", ")")):
                self.tree.append(text)

    def _add_text(self, text: str, first_line: int, lines: Lines) -> None:
        for line, part in enumerate(re.findall(r".*\n|.+", text), first_line):
            if self._is_wanted(line):
                lines[line].append(TEXT + part)
                self.tree.append(part)

    def _add_hidden(self, start: int, end: int, previous: Node, lines: Lines) -> None:
        """Adds what lies between two children. Some grammars give no node to the plain part of a string."""
        line = previous.end_point[0] + 1 if previous.end_byte == start else line_of(previous)
        self._add_text(self._source[start:end].decode(), line, lines)

    def _add_comment(self, comment: Node) -> None:
        text = self._source[comment.start_byte : comment.end_byte].decode()
        if self._layout.directive and re.search(self._layout.directive, text):
            self._add_text(text.strip(), line_of(comment), self.logic)

    def _check(self, node: Node) -> None:
        """Notes the first error in the wanted lines. A token that is missing may have no node."""
        if self.error_line or not node.has_error:
            return
        is_innermost = node.is_error or not any(child.has_error for child in node.children)
        lines = range(line_of(node), node.end_point[0] + 2)
        if is_innermost and (self._wanted is None or not self._wanted.isdisjoint(lines)):
            self.error_line = lines.start

    def _is_wanted(self, line: int) -> bool:
        return self._wanted is None or line in self._wanted
