"""Java: the names in a file, and its symbols."""

from tree_sitter import Node

from ..language import Grammar
from ..names.records import Kind, Role
from ..names.scanner import Scope, modifiers_of
from ..parsing import ParsedCode, field_text, parts_of, text_of
from .imports import JvmScanner

_TYPES = {f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")}
_METHODS = {"method_declaration", "annotation_type_element_declaration"}
_CONSTRUCTORS = {"constructor_declaration", "compact_constructor_declaration"}
_FIELDS = {"field_declaration", "constant_declaration"}
_ANNOTATIONS = ("annotation", "marker_annotation")
_LABELLED = ("labeled_statement", "break_statement", "continue_statement", "switch_label")


def parse_java(text: str) -> ParsedCode:
    return ParsedCode(text, "tree_sitter_java:language")


class JavaScanner(JvmScanner):
    visited = frozenset(
        {*_TYPES, *_METHODS, *_CONSTRUCTORS, *_FIELDS}
        | {"enum_constant", "block", "package_declaration", "import_declaration", "module_declaration"}
    )
    dots = (".", "::")

    def _visit(self, node: Node, scope: Scope) -> Scope | None:
        kind, name = node.type, field_text(node, "name")
        if kind == "package_declaration":
            self._package(node)
            # That of package-info.java may have annotations.
            return scope if len(parts_of(node)) > 1 else None
        if kind == "import_declaration":
            self._import(node)
        if kind in ("import_declaration", "module_declaration"):
            return scope if kind == "module_declaration" else None
        if kind == "block" or kind in _CONSTRUCTORS:
            return Scope(holder=None)
        modifiers = modifiers_of(node)
        if kind in _TYPES:
            inner = self._declare(node, scope, name, Kind.TYPE, modifiers)
            for component in parts_of(node.child_by_field_name("parameters")):
                self._declare(component, inner, field_text(component, "name"), Kind.MEMBER, ())
            return inner
        is_static = "static" in modifiers or kind in ("enum_constant", "constant_declaration")
        for part in node.children_by_field_name("declarator") or [node]:
            member = field_text(part, "name"), Kind.STATIC if is_static else Kind.MEMBER
            self._declare(node, scope, *member, modifiers, is_function=kind in _METHODS)
        return Scope(holder=None)

    def _role(self, node: Node, field: str | None, parents: list[Node]) -> Role | None:
        parent = parents[-1].type
        if parent == "type_parameter":
            self._own_types.add(text_of(node))
            return None
        if node.type == "type_identifier" or parent in (*_ANNOTATIONS, "scoped_identifier"):
            return Role.TYPE
        is_declared = field in ("name", "parameters") and parent != "method_invocation"
        if is_declared or parent == "inferred_parameters":
            self._own_values.add(text_of(node))
            return None
        if field == "key" or parent in _LABELLED:
            # A constant in a `case` may still be what a static import is for.
            self._words.add(text_of(node))
            return None
        return Role.TYPE if parent == "method_reference" and text_of(node)[:1].isupper() else Role.VALUE


def _bodies_of(node: Node) -> list[Node]:
    """The body of a type, and the components of a record."""
    fields = ("parameters", "body") if node.type in _TYPES or node.type == "enum_constant" else ()
    return [body for field in fields for body in node.children_by_field_name(field)]


GRAMMAR = Grammar(
    parse=lambda text, _suffix: parse_java(text).root,
    names_of=lambda node: [field_text(node, "name")],
    definitions={
        *_TYPES,
        *_METHODS,
        *_CONSTRUCTORS,
        "variable_declarator",
        "enum_constant",
        "formal_parameter",
    },
    wrappers=_FIELDS,
    bodies_of=_bodies_of,
    blocks={"enum_body_declarations"},
    imports={"import_declaration"},
    annotations=(),
)
