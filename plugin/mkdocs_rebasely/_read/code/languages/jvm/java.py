"""Java: the names in a file."""

from tree_sitter import Node

from ..language import Scan
from ..names.records import Kind, Role
from ..names.scanner import PACKAGE_PRIVATE, Scope, modifiers_of
from ..parsing import field_text, parts_of, text_of
from .imports import JvmScanner
from .java_syntax import CONSTRUCTORS, FIELDS, METHODS, TYPES, parse_java

_ANNOTATIONS = ("annotation", "marker_annotation")
_LABELLED = ("labeled_statement", "break_statement", "continue_statement", "switch_label")


class JavaScanner(JvmScanner):
    visited = frozenset(
        {*TYPES, *METHODS, *CONSTRUCTORS, *FIELDS}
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
        if kind == "block" or kind in CONSTRUCTORS:
            return Scope(holder=None)
        modifiers = modifiers_of(node)
        if kind in TYPES:
            if scope.holder == "" and "public" not in modifiers:
                modifiers.add(PACKAGE_PRIVATE)
            inner = self._declare(node, scope, name, Kind.TYPE, modifiers)
            for component in parts_of(node.child_by_field_name("parameters")):
                self._declare(component, inner, field_text(component, "name"), Kind.MEMBER, ())
            return inner
        is_static = "static" in modifiers or kind in ("enum_constant", "constant_declaration")
        for part in node.children_by_field_name("declarator") or [node]:
            member = field_text(part, "name"), Kind.STATIC if is_static else Kind.MEMBER
            self._declare(node, scope, *member, modifiers, is_function=kind in METHODS)
        return Scope(holder=None)

    def _role(self, node: Node, field: str | None, parents: list[Node]) -> Role | None:
        parent = parents[-1].type
        if parent == "type_parameter":
            self._add_own(text_of(node), is_type=True)
            return None
        if node.type == "type_identifier" or parent in (*_ANNOTATIONS, "scoped_identifier", "record_pattern"):
            return Role.TYPE
        is_declared = field in ("name", "parameters") and parent != "method_invocation"
        if is_declared or parent == "inferred_parameters":
            self._add_own(text_of(node))
            return None
        if field == "key" or parent in _LABELLED:
            # A constant in a `case` may still be what a static import is for.
            self._words.add(text_of(node))
            return None
        return Role.TYPE if parent == "method_reference" and text_of(node)[:1].isupper() else Role.VALUE


def scan_java(text: str, _suffix: str) -> Scan:
    return JavaScanner(parse_java(text)).scan()
