"""Rust."""

import re

from tree_sitter import Node

from ...files.paths import in_folder
from ..language import Grammar, Language, Layout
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
_TEST = re.compile(r"(?:^|/)tests/|(?:^|[/_])tests\.rs$")


def _is_auxiliary(path: str) -> bool:
    is_build_script = path.rpartition("/")[2] == "build.rs" and not in_folder(path, ("src",))
    return is_build_script or in_folder(path, ("examples", "benches", "vendor"), outside=("src",))


def _names_of(node: Node) -> list[str]:
    """The name of a definition. An `impl` has that of its type, without any path and parameters."""
    return re.findall(r"\w+", field_text(node, "name", "type").partition("<")[0])[-1:]


def _bodies_of(node: Node) -> list[Node]:
    return [body for body in node.children_by_field_name("body") if body.type.endswith("_list")]


RUST = Language(
    names={"rs": "Rust"},
    scan=lambda text, _suffix: scan_rust(text),
    resolver=RustResolver,
    wiring=r"\bpub(?:\(\w+\))? |\bmod \w+;$",
    is_test=lambda path: bool(_TEST.search(path)),
    is_auxiliary=_is_auxiliary,
    manifests=("Cargo.toml",),
    grammar=Grammar(
        parse=lambda text, _suffix: ParsedCode(text, GRAMMAR).root,
        names_of=_names_of,
        definitions={
            *("macro_definition", "associated_type", "field_declaration", "enum_variant"),
            *(f"{item}_item" for item in _ITEMS),
        },
        wrappers=(),
        bodies_of=_bodies_of,
        blocks={"foreign_mod_item", "declaration_list"},
        imports={"use_declaration", "extern_crate_declaration"},
        annotations=(),
        extensions={"impl_item"},
    ),
    layout=Layout(
        lists={
            *("arguments", "array_expression", "enum_variant_list", "field_declaration_list"),
            *("field_initializer_list", "parameters", "type_arguments", "type_parameters", "use_list"),
        },
        groups={"parenthesized_expression"},
    ),
)
