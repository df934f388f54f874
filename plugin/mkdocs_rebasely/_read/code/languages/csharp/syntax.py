"""The syntax trees of C#, and the symbols in them."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ..language import Grammar, without_outer_type
from ..parsing import ParsedCode, field_text, parts_of

TYPES = {f"{kind}_declaration" for kind in ("class", "struct", "interface", "enum", "record", "delegate")}
FIELDS = {"field_declaration", "event_field_declaration"}
MEMBERS = {f"{kind}_declaration" for kind in ("method", "property", "event", "enum_member")}

_WHEEL = "tree_sitter_c_sharp:language"
_LATER_BRANCH = re.compile(r"^([ \t]*#[ \t]*)(?:elif\b|(else)\b)", re.MULTILINE)
_UNNAMED = {
    "indexer_declaration": "this",
    "operator_declaration": "operator",
    "conversion_operator_declaration": "operator",
}


def parse_csharp(text: str) -> list[ParsedCode]:
    """The trees that together hold all of a file's code, the soundest first.

    The grammar reads only the first branch of an `#if`, so each later one is made a first one, at the same
    offset. Where branches can't stand side by side, as with two heads for one method, that is a syntax error.
    """
    side_by_side = _LATER_BRANCH.sub(lambda match: match[1] + ("if _" if match[2] else "if  "), text)
    code = ParsedCode(side_by_side, _WHEEL)
    return [ParsedCode(text, _WHEEL), code] if code.root.has_error and side_by_side != text else [code]


def _names_of(node: Node) -> list[str]:
    name = _UNNAMED.get(node.type) or field_text(node, "name")
    return [f"~{name}" if node.type == "destructor_declaration" else name]


def _bodies_of(node: Node) -> Iterator[Node]:
    """The body of a type, and the properties that a record lists after its name."""
    if node.type in TYPES:
        yield from node.children_by_field_name("body")
    if node.type == "record_declaration":
        yield from (part for part in parts_of(node) if part.type == "parameter_list")


GRAMMAR = Grammar(
    parse=lambda text, suffix: parse_csharp(text)[0].root if suffix == "cs" else None,
    names_of=_names_of,
    definitions={
        *(*TYPES, *MEMBERS, *_UNNAMED, "constructor_declaration", "destructor_declaration"),
        *("variable_declarator", "parameter", "local_function_statement"),
    },
    wrappers={*FIELDS, "variable_declaration", "global_statement", "local_declaration_statement"},
    bodies_of=_bodies_of,
    blocks={
        *("namespace_declaration", "file_scoped_namespace_declaration", "declaration_list"),
        *("extension_declaration", "extension_body"),
    },
    aliases=without_outer_type,
    imports={"using_directive", "extern_alias_directive"},
    annotations=(),
)
