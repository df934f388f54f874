"""C#: the names in a file."""

import re

from tree_sitter import Node

from ..language import Scan
from ..names.records import Declaration, Directive, Kind, Names, Role, qualified
from ..names.scanner import MAX_PARTS, NameScanner, Scope, modifiers_of
from ..parsing import ParsedCode, error_line, field_text, line_of, parts_of, text_of
from .syntax import FIELDS, MEMBERS, TYPES, parse_csharp

_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_PARTS_OF_A_NAME = ("generic_name", "qualified_name", "alias_qualified_name")
_BEFORE_TYPES = {
    *("base_list", "primary_constructor_base_type", "type_argument_list", "explicit_interface_specifier"),
    *("as_expression", "is_expression", "constant_pattern", "type_pattern", "using_directive"),
}
_LABELLED = {"argument", "attribute_argument", "tuple_element", "subpattern", "with_initializer"}
# What follows one of these is its static member, though an extension may have the same name.
_STANDARD_TYPES = {
    *("Array", "Char", "Console", "Convert", "DateTime", "Directory", "Enum", "Enumerable", "Environment"),
    *("File", "Guid", "JsonSerializer", "Math", "Path", "Regex", "String", "Task", "TimeSpan", "Uri"),
}
_LABEL = re.compile(rb"\s*(?::(?!:)|=(?![=>]))")
_PATH_LABEL = re.compile(rb"[\w.]*\s*:")


def scan_csharp(text: str) -> Scan:
    first, *others = trees = parse_csharp(text)
    names = _Scanner(first).read()
    for code in others:
        more = _Scanner(code).read()
        names.declarations += [
            declaration for declaration in more.declarations if declaration.kind is Kind.TYPE
        ]
        names.directives += more.directives
        names.supertypes = more.supertypes | names.supertypes
        names.mentions = more.mentions | names.mentions
    return Scan(names=names, error_line=error_line(trees[0].root))


def read_names(text: str) -> Names:
    """The names in a text that need not be valid C#."""
    return _Scanner(parse_csharp(text)[0]).read()


class _Scanner(NameScanner):
    visited = frozenset(
        {*TYPES, *FIELDS, *MEMBERS, *_NAMESPACES, "using_directive", "extension_declaration", "block"}
        | {"preproc_if", "preproc_pragma", "preproc_define", "preproc_undef", "implicit_parameter"}
    )
    dots = (".",)

    def __init__(self, code: ParsedCode) -> None:
        super().__init__(code)
        self._internal_types: set[str | None] = set()
        self._partial_types: set[str | None] = set()
        self._extension_end = 0
        """Where the last `extension` block ends."""

    def _name(self, node: Node, parent: Node) -> str:
        name = text_of(node).removeprefix("@")
        return _with_arity(name, parent.children[-1]) if parent.type == "generic_name" else name

    def _visit(self, node: Node, scope: Scope) -> Scope | None:
        kind = node.type
        if kind.startswith("preproc"):
            return None
        if kind == "implicit_parameter":
            self._add_own(text_of(node))
            return None
        if kind in _NAMESPACES:
            name = qualified(scope.namespace, _dotted(node.child_by_field_name("name")))
            name = ".".join(name.split(".")[:MAX_PARTS])
            if kind == "file_scoped_namespace_declaration":
                self.names.namespace = name
            return Scope(name, name)
        if kind == "using_directive":
            return self._using(node, scope)
        if kind == "extension_declaration":
            self._extension_end = node.end_byte
            return scope
        if kind == "block":
            return Scope(scope.namespace, None)
        return self._type(node, scope) if kind in TYPES else self._member(node, scope)

    def _using(self, node: Node, scope: Scope) -> Scope | None:
        keywords, alias = {child.type for child in node.children}, field_text(node, "name")
        if parts := parts_of(node):
            place = line_of(node), scope.namespace or self.names.namespace
            self.names.directives.append(Directive(_dotted(parts[-1]), *place, alias, "global" in keywords))
        # These name types, where any other names only a namespace.
        return scope if alias or "static" in keywords else None

    def _type(self, node: Node, scope: Scope) -> Scope:
        modifiers, parts = modifiers_of(node), {part.type: part for part in node.named_children}
        self.names.may_inherit |= "partial" in modifiers or "base_list" in parts
        if scope.holder in self._partial_types:
            # A private type is visible in the other parts of the partial type that holds it.
            modifiers.discard("private")
        if "file" in modifiers:
            modifiers.add("private")
        elif modifiers.isdisjoint(("public", "protected", "partial")):
            modifiers.add("internal")
        name = _with_arity(field_text(node, "name"), parts.get("type_parameter_list"))
        inner = self._declare(node, scope, name, Kind.TYPE, modifiers)
        if "internal" in modifiers:
            self._internal_types.add(inner.holder)
        if "partial" in modifiers:
            self._partial_types.add(inner.holder)
        if node.type == "record_declaration":
            for parameter in parts_of(parts.get("parameter_list")):
                self._declare(parameter, inner, field_text(parameter, "name"), Kind.MEMBER, ())
        return inner

    def _member(self, node: Node, scope: Scope) -> Scope:
        modifiers, is_function = modifiers_of(node), node.type == "method_declaration"
        first = parts_of(node.child_by_field_name("parameters"))[:1]
        is_extension = node.start_byte < self._extension_end or (first and "this" in modifiers_of(first[0]))
        if is_extension and scope.holder and "private" not in modifiers:
            self._extension(node, scope.holder, "internal" in modifiers)
            return Scope(scope.namespace, None)
        is_static = not modifiers.isdisjoint(("static", "const")) or node.type == "enum_member_declaration"
        variables = (part for part in node.named_children if part.type == "variable_declaration")
        for part in parts_of(next(variables, None)) or [node]:
            if part is node or part.type == "variable_declarator":
                details = field_text(part, "name"), Kind.STATIC if is_static else Kind.MEMBER, modifiers
                self._declare(node, scope, *details, is_function=is_function)
        return Scope(scope.namespace, None)

    def _extension(self, node: Node, holder: str, is_internal: bool) -> None:
        """Declares an extension in its class's namespace, and in its class for a `using static`."""
        name, is_function = field_text(node, "name"), node.type == "method_declaration"
        details = is_function, is_internal or holder in self._internal_types, self._signature(node)
        for scope in (holder.rpartition(".")[0], holder):
            self.names.declarations.append(Declaration(scope, name, Kind.EXTENSION, *details))

    def _may_be_extended(self, receiver: list[str] | None, parent: Node) -> bool:
        if receiver:
            return receiver[-1] not in _STANDARD_TYPES
        return parent.type != "member_access_expression" or parent.children[0].type != "predefined_type"

    def _role(self, node: Node, field: str | None, parents: list[Node]) -> Role | None:
        if field == "alias":
            return None
        # A name has the role of the whole that it starts.
        whole, depth = node, len(parents) - 1
        while depth and parents[depth].type in _PARTS_OF_A_NAME and len(parents) - depth < MAX_PARTS:
            whole, depth = parents[depth], depth - 1
        parent = parents[depth]
        if parent.type in _NAMESPACES:
            return None
        if parent.type == "attribute":
            return Role.ATTRIBUTE
        if whole is not node:
            is_value = parent.type in ("member_access_expression", "invocation_expression", "argument")
            return Role.VALUE if is_value else Role.TYPE
        return self._role_of_word(node, field, parent, parents)

    def _role_of_word(self, node: Node, field: str | None, parent: Node, parents: list[Node]) -> Role | None:
        kind, source = parent.type, self._code.source
        is_initialized = kind == "assignment_expression" and parents[-2].type == "initializer_expression"
        may_be_label = is_initialized or kind in _LABELLED or kind == "anonymous_object_creation_expression"
        if may_be_label and _LABEL.match(source, node.end_byte):
            return None
        if kind == "member_access_expression" and _is_in_a_property_pattern(node, parents, source):
            return None
        if kind == "type_parameter":
            self._add_own(text_of(node), is_type=True)
            return None
        if field == "name" or (field == "left" and kind == "foreach_statement"):
            if kind != "using_directive":
                self._add_own(text_of(node))
            return None
        if field in ("type", "returns") or (kind in _BEFORE_TYPES and field != "left"):
            return Role.TYPE
        return (
            Role.REMARK
            if source.endswith(b"nameof(", 0, node.start_byte) and kind == "argument"
            else Role.VALUE
        )


def _is_in_a_property_pattern(node: Node, parents: list[Node], source: bytes) -> bool:
    """Whether a name starts a path of properties, as in `{ Address.City: "Oslo" }`."""
    around = (parent.type for parent in reversed(parents[-MAX_PARTS:]))
    is_in_pattern = next((kind for kind in around if kind != "member_access_expression"), "") == "subpattern"
    return is_in_pattern and bool(_PATH_LABEL.match(source, node.end_byte))


def _with_arity(name: str, arguments: Node | None) -> str:
    """`List` and `List<T>` are different types, so the name of the second gets its number of parameters."""
    return f"{name}`{1 + sum(child.type == ',' for child in arguments.children)}" if arguments else name


def _dotted(node: Node | None) -> str:
    """A qualified name as the index has it."""
    parts: list[str] = []
    while node and len(parts) < MAX_PARTS:
        last = node.child_by_field_name("name") or node
        is_generic = last.type == "generic_name"
        parts.append(
            _with_arity(text_of(last.children[0]), last.children[-1]) if is_generic else text_of(last)
        )
        node = node.child_by_field_name("qualifier")
    return ".".join(part.removeprefix("@") for part in reversed(parts))
