"""Kotlin: the names in a file."""

import re

from tree_sitter import Node

from ..language import Import, Scan
from ..names.records import Declaration, Kind, Role
from ..names.scanner import MAX_PARTS, Scope, modifiers_of
from ..parsing import line_of, parts_of, text_of
from .imports import JvmScanner
from .kotlin_syntax import TYPES, names_of, parse_kotlin, receiver_of

_MEMBERS = {"function_declaration", "property_declaration", "class_parameter", "enum_entry"}
_MEMBER_LISTS = ("class_body", "enum_class_body", "class_parameters")
_DECLARING = {*TYPES, *_MEMBERS, "variable_declaration", "parameter", "catch_block", "setter"}
# The code calls these by signs, such as `+`, `in` or `by`.
_OPERATOR = re.compile(
    r"(?:plus|minus|times|div|rem)(?:Assign)?|unary(?:Plus|Minus)|[gs]et(?:Value)?|provideDelegate|invoke|not"
    r"|inc|dec|range(?:To|Until)|contains|compareTo|iterator|next|hasNext|component\d+|assign"
)
_TEMPLATE = re.compile(rb"(?<!\\)\$([\w\x80-\xff]+)")
_TOP_TYPE = re.compile(r"^(?!private )(?:[a-z]+ )*(?:class|interface|object) (\w+)", re.MULTILINE)
_TOP_FUNCTION = re.compile(
    r"^(?!private )(?:[a-z]+ )*(?:fun|va[lr]) (?:[^(=\n]{0,200}[. ])?(\w+)[(:=]", re.MULTILINE
)
_NAME_IN_ANNOTATION = re.compile(r""""(?:[^"\\]|\\.)*+"?|//.*|\w++\s*=(?!=)|([^\W\d][\w.]*)""")
_JVM_NAME = re.compile(r'JvmName\(\s*"(\w+)"')
_NAMED_ARGUMENT = re.compile(rb"\s*=(?!=)")


class KotlinScanner(JvmScanner):
    visited = frozenset(
        {*TYPES, *_MEMBERS, "block", "package_header", "import"}
        | {"file_annotation", "object_literal", "string_content"}
    )
    dots = (".", "?.", "::")

    def __init__(self, text: str) -> None:
        super().__init__(parse_kotlin(text))
        self._text, self._original, self._jvm_name = text, text.encode(), ""

    def scan(self) -> Scan:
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
                self._found.append((parts, Role.VALUE, scope, line_of(node)))

    def _is_used(self, imported: Import) -> bool:
        return super()._is_used(imported) or bool(_OPERATOR.fullmatch(imported.name))

    def _name(self, node: Node, parent: Node) -> str:
        return text_of(node).strip("`")

    def _visit(self, node: Node, scope: Scope) -> Scope | None:
        kind = node.type
        if kind in ("package_header", "import"):
            (self._import if kind == "import" else self._package)(node)
            return None
        if kind == "string_content":
            self._read_template(node, scope)
            return None
        if kind == "file_annotation":
            self._jvm_name = "".join(_JVM_NAME.findall(text_of(node))[:1]) or self._jvm_name
        elif kind in TYPES or kind in _MEMBERS:
            return self._declaration(node, scope)
        return Scope(holder=None)

    def _declaration(self, node: Node, scope: Scope) -> Scope:
        inner, kind = Scope(holder=None), self._kind(node, scope)
        is_member = kind is not Kind.TYPE and (parent := node.parent) and parent.type in _MEMBER_LISTS
        for name in names_of(node):
            is_function = node.type == "function_declaration"
            inner = self._declare(node, scope, name, kind, modifiers_of(node), is_function=is_function)
            # A companion, an extension or a call such as `apply` puts members in scope outside their type.
            if is_member:
                self._add_own(name, is_file_wide=True)
        for name in _local_values(node):
            self._add_own(name)
        return inner

    def _read_template(self, node: Node, scope: Scope) -> None:
        """Records each `$name` in a string. The grammar makes no identifier of it, and may split it."""
        for found in _TEMPLATE.finditer(self._code.source, node.start_byte - 1, node.end_byte):
            name = re.split(r"\W", found[1].decode(errors="replace"))[0]
            self._words.add(name)
            self._found.append(([name], Role.VALUE, scope, line_of(node)))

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
            self._add_own(text_of(node), is_type=True)
            return None
        if parent.type in _DECLARING and not self._is_initial_value(node, parent):
            self._add_own(text_of(node))
            return None
        is_label = parent.type == "value_argument" and _NAMED_ARGUMENT.match(self._code.source, node.end_byte)
        return None if is_label or field == "label" else Role.VALUE

    def _is_initial_value(self, node: Node, parent: Node) -> bool:
        """Whether a name is all that follows the `=` of a declaration."""
        return parent.child_count > 1 and parent.children[-2].type == "=" and parent.children[-1] == node


def _local_values(node: Node) -> list[str]:
    """The name of a constructor's parameter, or the names in `val (a, b)`."""
    groups = (child for child in node.named_children if child.type == "multi_variable_declaration")
    holders = [node] if node.type == "class_parameter" else parts_of(next(groups, None))
    names = (child for holder in holders for child in holder.named_children if child.type == "identifier")
    return [text_of(name) for name in names][: len(holders)]


def scan_kotlin(text: str, _suffix: str) -> Scan:
    return KotlinScanner(text).scan()
