"""Rust."""

import re

from tree_sitter import Node

from ..language import Grammar, Language
from ..parsing import ParsedCode, field_text
from .resolver import RustResolver
from .scanner import GRAMMAR, scan_rust

_ITEMS = (
    "function",
    "function_signature",
    "struct",
    "enum",
    "union",
    "trait",
    "type",
    "const",
    "static",
    "mod",
    "impl",
)


def _name_of(node: Node) -> str:
    """The name of a definition. An `impl` has that of its type, without any path and parameters."""
    return "".join(re.findall(r"\w+", field_text(node, "name", "type").partition("<")[0])[-1:])


RUST = Language(
    names={"rs": "Rust"},
    scan=lambda text, _suffix: scan_rust(text),
    resolver=RustResolver,
    is_test=lambda path: path.endswith("_tests.rs"),
    manifest="Cargo.toml",
    grammar=Grammar(
        parse=lambda text, _suffix: ParsedCode(text, GRAMMAR).root,
        name_of=_name_of,
        definitions={"macro_definition", *(f"{item}_item" for item in _ITEMS)},
        wrappers=(),
        scopes={"declaration_list"},
        imports={"use_declaration", "extern_crate_declaration"},
        annotations=(),
        extensions={"impl_item"},
    ),
)
