"""Kotlin: the names in a file."""

import re

from tree_sitter import Node

from ..language import Import, Scan
from ..names.records import Declaration, Kind, Role
from ..names.scanner import MAX_PARTS, Scope, modifiers_of
from ..parsing import line_of, text_of
from .imports import JvmScanner
from .kotlin_syntax import TYPES, names_of, parse_kotlin, receiver_of

_MEMBERS = {"function_declaration", "property_declaration", "class_parameter", "enum_entry"}
_DECLARING = {*TYPES, *_MEMBERS, "variable_declaration", "parameter", "catch_block", "setter"}
# The code calls these by signs, such as `+`, `in` or `by`.
_OPERATOR = re.compile(
    r"(?:plus|minus|times|div|rem)(?:Assign)?|unary(?:Plus|Minus)|[gs]et(?:Value)?|provideDelegate|invoke|not"
    r"|inc|dec|range(?:To|Until)|contains|compareTo|iterator|next|hasNext|component\d+|assign"
)
_TEMPLATE = re.compile(r"\$(\w+)")
_TOP_TYPE = re.compile(r"^(?!private )(?:[a-z]+ )*(?:class|interface|object) (\w+)", re.MULTILINE)
_TOP_FUNCTION = re.compile(
    r"^(?!private )(?:[a-z]+ )*(?:fun|va[lr]) (?:[^(=\n]{0,200}[. ])?(\w+)[(:=]", re.MULTILINE
)
_NAME_IN_ANNOTATION = re.compile(r""""(?:[^"\\]|\\.)*+"?|//.*|\w++\s*=(?!=)|([^\W\d][\w.]*)""")
_JVM_NAME = re.compile(r'JvmName\(\s*"(\w+)"')
_NAMED_ARGUMENT = re.compile(rb"\s*=(?!=)")


class KotlinScanner(JvmScanner):
    visited = frozenset(
        {*TYPES, *_MEMBERS, "block", "package_header", "import"} | {"file_annotation", "object_literal"}
    )
    dots = (".", "?.", "::")

    def __init__(self, text: str) -> None:
        super().__init__(parse_kotlin(text))
        self._text, self._original, self._jvm_name = text, text.encode(), ""

    def scan(self) -> Scan:
        self._words.update(_TEMPLATE.findall(self._text))
        scan = super().scan()
        declared = [(self._jvm_name, Kind.TYPE)] if self._jvm_name else []
        if scan.error_line:
            # The grammar may take all the rest of the file for a part of the error.
            declared += ((name, Kind.TYPE) for name in _TOP_TYPE.findall(self._text))
            declared += ((name, Kind.STATIC) for name in _TOP_FUNCTION.findall(self._text))
        self.names.declarations += (Declaration(self.names.namespace, *details) for details in declared)
        return scan

    def _comment(self, node: Node, scope: Scope) -> None:
        """Also reads the annotations that `parse_kotlin` has made a comment of."""
        super()._comment(node, scope)
        if self._original.startswith(b"@", node.start_byte):
            annotations = self._original[node.start_byte : node.end_byte].decode(errors="ignore")
            for name in filter(None, _NAME_IN_ANNOTATION.findall(annotations)):
                self._words.update(parts := name.split(".")[:MAX_PARTS])
                self._found.append((parts, Role.VALUE, self.names.namespace, line_of(node)))

    def _is_used(self, imported: Import) -> bool:
        return super()._is_used(imported) or bool(_OPERATOR.fullmatch(imported.name))

    def _name(self, node: Node, parent: Node) -> str:
        return text_of(node).strip("`")

    def _visit(self, node: Node, scope: Scope) -> Scope | None:
        kind = node.type
        if kind in ("package_header", "import"):
            (self._import if kind == "import" else self._package)(node)
            return None
        if kind == "file_annotation":
            self._jvm_name = "".join(_JVM_NAME.findall(text_of(node))[:1]) or self._jvm_name
        elif kind in TYPES or kind in _MEMBERS:
            for name in names_of(node):
                details = name, self._kind(node, scope), modifiers_of(node)
                return self._declare(node, scope, *details, is_function=kind == "function_declaration")
        return Scope(holder=None)

    def _kind(self, node: Node, scope: Scope) -> Kind:
        if node.type in TYPES:
            return Kind.TYPE
        if receiver_of(node):
            return Kind.EXTENSION
        return Kind.STATIC if scope.holder == "" or node.type == "enum_entry" else Kind.MEMBER

    def _has_receiver(self, parents: list[Node]) -> bool:
        parent = parents[-1]
        is_bare_reference = parent.type == "callable_reference" and parent.children[0].type == "::"
        return not is_bare_reference and parent.type not in _DECLARING

    def _role(self, node: Node, field: str | None, parents: list[Node]) -> Role | None:
        parent = parents[-1]
        if parent.type == "user_type":
            return Role.TYPE
        if parent.type == "type_parameter":
            self._own_types.add(text_of(node))
            return None
        if parent.type in _DECLARING and not self._is_initial_value(node, parent):
            self._own_values.add(text_of(node))
            return None
        is_label = parent.type == "value_argument" and _NAMED_ARGUMENT.match(self._code.source, node.end_byte)
        return None if is_label or field == "label" else Role.VALUE

    def _is_initial_value(self, node: Node, parent: Node) -> bool:
        """Whether a name is all that follows the `=` of a declaration."""
        return parent.child_count > 1 and parent.children[-2].type == "=" and parent.children[-1] == node


def scan_kotlin(text: str, _suffix: str) -> Scan:
    return KotlinScanner(text).scan()
