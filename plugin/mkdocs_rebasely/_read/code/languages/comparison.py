"""Compares two versions of a file by their syntax: what differs, apart from layout and comments."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct
from tree_sitter import Node

from ..files.line_diff import LineMatcher
from .language import Grammar
from .symbols import parse

_WORD = re.compile(r"[\w$]+")
# Names, numbers and operators. Brackets, commas and quotes say nothing that the tree doesn't.
_TOKEN = re.compile(r"[\w$]+|[-+*/%<>!&|^~?]+=*|==+")
_PUNCTUATION = {*",;()\"'", "line_continuation", "string_end"}
_END_OF_BLOCK = "\0"
_STRING_CONTENT = ("string_content", "string_fragment")

Line = tuple[str, ...]


class CodeSyntax(Struct, frozen=True):
    """A text with its layout and comments taken out."""

    tree: tuple[str, ...] | None
    """Its nodes in order, or None if it can't be parsed."""
    lines: tuple[Line, ...]
    """The tokens of each line that has any, less those of imports and type annotations."""
    blocks: tuple[int, ...] = ()
    """How many of those tokens come before the end of each block, which shows a statement that left one."""


class TokenDifference(Struct, frozen=True):
    """How the tokens of two versions of a file differ."""

    changed: int
    """How many tokens were added, removed or replaced. Moving one within its hunk does not count."""
    size: int
    """How many tokens the old version had."""
    words: frozenset[str]
    """The names and numbers on the changed lines."""
    replaced: dict[str, set[str]]
    """For each removed token, what took its place. That is empty in a hunk where more has changed."""


def read_syntax(path: str, text: str, wanted: set[int] | None = None) -> CodeSyntax:
    """The syntax of a file, or of only its `wanted` lines."""
    if not (parsed := parse(path, text)):
        return CodeSyntax(
            None, tuple(filter(None, (tuple(_TOKEN.findall(line)) for line in text.split("\n"))))
        )
    tree: list[str] = []
    lines: dict[int, list[str]] = defaultdict(list)
    count, blocks = 0, []
    for line, piece, is_logic in _pieces(*parsed):
        if wanted is None or line in wanted:
            tree.append(piece)
            if is_logic and (tokens := _TOKEN.findall(piece)):
                lines[line] += tokens
                count += len(tokens)
            elif piece == _END_OF_BLOCK:
                blocks.append(count)
    return CodeSyntax(tuple(tree), tuple(map(tuple, lines.values())), tuple(blocks))


def _pieces(grammar: Grammar, root: Node) -> Iterator[tuple[int, str, bool]]:
    """The text of each leaf and the ends of each other node, with its line and whether it is logic."""
    waiting: list[tuple[Node | tuple[int, str], bool]] = [(child, True) for child in reversed(root.children)]
    while waiting:
        node, is_logic = waiting.pop()
        if isinstance(node, tuple):
            yield *node, False
            continue
        kind, line = node.type, node.start_point[0] + 1
        if kind.endswith("comment") or kind in _PUNCTUATION:
            continue
        if not node.child_count or kind in _STRING_CONTENT:
            text = (node.text or b"").decode()
            # Formatters wrap the text of markup, and choose the quotes of a string.
            text = " ".join(text.split()) if kind == "jsx_text" else text
            text = text.rstrip("\"'") if kind == "string_start" else text
            if text:
                yield line, text, is_logic
            continue
        if kind != "parenthesized_expression":
            yield line, kind, False
            waiting.append(((line, _END_OF_BLOCK if kind.endswith("block") else ""), False))
        is_logic = is_logic and kind not in grammar.imports and kind not in grammar.annotations
        waiting += [(child, is_logic) for child in reversed(node.children)]


def compare(old: CodeSyntax, new: CodeSyntax) -> TokenDifference:
    changed = 0
    words: set[str] = set()
    replaced: dict[str, set[str]] = defaultdict(set)
    for tag, start, end, new_start, new_end in LineMatcher(old.lines, new.lines).get_opcodes():
        if tag == "equal":
            continue
        before = [token for line in old.lines[start:end] for token in line]
        after = [token for line in new.lines[new_start:new_end] for token in line]
        # Lines that were only wrapped anew hold the same tokens in the same order.
        if before != after:
            removed, added = Counter(before) - Counter(after), Counter(after) - Counter(before)
            changed += max(removed.total(), added.total(), 1)
            words.update(filter(_WORD.fullmatch, before + after))
            for token in removed:
                replaced[token].update(added if len(removed) == len(added) == 1 else [""])
    changed = changed or int(old.blocks != new.blocks)
    return TokenDifference(changed, sum(map(len, old.lines)), frozenset(words), dict(replaced))
