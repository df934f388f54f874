"""Parses and searches JavaScript and TypeScript with tree-sitter.

No caller recurses, or asks a node for its parent, which costs as much as the node is deep.
"""

from collections import defaultdict
from functools import cache

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

_GRAMMARS = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}


def parse(text: str, grammar: str) -> Node:
    return Parser(_language(grammar)).parse(text.encode()).root_node


def find(root: Node, grammar: str, kinds: tuple[str, ...]) -> defaultdict[str, list[Node]]:
    """The nodes of each kind, in no order."""
    return defaultdict(list, QueryCursor(_query(grammar, kinds)).captures(root))


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts_of(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if each.type != "comment"] if node else []


def string_value(node: Node | None) -> str:
    """Empty unless it is a string, or a template with nothing to fill in."""
    is_string = node and node.type in ("string", "template_string") and node.named_child_count == 1
    value = text_of(node)[1:-1] if is_string and node and node.end_byte - node.start_byte < 1000 else ""
    return "" if "${" in value else value


@cache
def _language(grammar: str) -> Language:
    return Language(_GRAMMARS[grammar]())


@cache
def _query(grammar: str, kinds: tuple[str, ...]) -> Query:
    """Patterns of one node match at once; longer ones stay open, and pile up in deeply nested code."""
    language = _language(grammar)
    known = (kind for kind in kinds if language.id_for_node_kind(kind, True))
    return Query(language, " ".join(f"({kind}) @{kind}" for kind in known))
