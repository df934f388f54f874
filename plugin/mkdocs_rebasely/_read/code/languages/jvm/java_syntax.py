"""The syntax trees of Java, and the symbols in them."""

from tree_sitter import Node

from ..language import Grammar, without_outer_type
from ..parsing import ParsedCode, field_text

TYPES = {f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")}
METHODS = {"method_declaration", "annotation_type_element_declaration"}
CONSTRUCTORS = {"constructor_declaration", "compact_constructor_declaration"}
FIELDS = {"field_declaration", "constant_declaration"}


def parse_java(text: str) -> ParsedCode:
    return ParsedCode(text, "tree_sitter_java:language")


def _bodies_of(node: Node) -> list[Node]:
    """The body of a type, and the components of a record."""
    fields = ("parameters", "body") if node.type in TYPES or node.type == "enum_constant" else ()
    return [body for field in fields for body in node.children_by_field_name(field)]


GRAMMAR = Grammar(
    parse=lambda text, _suffix: parse_java(text).root,
    names_of=lambda node: [field_text(node, "name")],
    definitions={
        *TYPES,
        *METHODS,
        *CONSTRUCTORS,
        "variable_declarator",
        "enum_constant",
        "formal_parameter",
    },
    wrappers=FIELDS,
    bodies_of=_bodies_of,
    blocks={"enum_body_declarations"},
    aliases=without_outer_type,
    imports={"import_declaration"},
    annotations=(),
)
