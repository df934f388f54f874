"""Finds what a JavaScript or TypeScript file imports and exports."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from tree_sitter import Node

from .environment import READ_KINDS, find_reads
from .scan import Import, Scan, Use
from .syntax import find, line_of, parse, parts_of, string_value, text_of

_NAMES = ("identifier", "shorthand_property_identifier")
# Within these, a name is no use of a value.
_INERT = (
    "import_statement",
    "export_clause",
    "type_query",
    "nested_type_identifier",
    "type_annotation",
    "type_arguments",
    "function_type",
    "type_alias_declaration",
    "interface_declaration",
    "ambient_declaration",
)
_TYPE_DECLARATIONS = ("type_alias_declaration", "interface_declaration", "ambient_declaration")
_LOADS = re.compile(r"(?:import|require)\s*\(")
_MAY_READ = re.compile(r"[eE]nv|ENV|[bB]indings")
_TYPE_ONLY = re.compile(rb"(?:import|export)\s+type\b(?!\s*(?:,|=|from\s*['\"]))")
_AFTER_A_TYPE = re.compile(rb"\s*\.\s*(?!then\b|catch\b|finally\b)")


def scan_script(text: str, grammar: str, has_markup: bool = False) -> Scan:
    """With `has_markup`, a template that we do not see may use what the script imports."""
    root = parse(text, grammar)
    kinds: tuple[str, ...] = (*_NAMES, *_INERT, "export_statement")
    kinds += ("call_expression",) if _LOADS.search(text) else ()
    kinds += READ_KINDS if (may_read := bool(_MAY_READ.search(text))) else ()
    kinds += ("type_identifier",) if has_markup else ()
    nodes = find(root, grammar, kinds)
    inert = _Spans(node for kind in _INERT for node in nodes[kind])
    declared = _Spans(nodes["ambient_declaration"])
    source = text.encode()
    values = {source[n.start_byte : n.end_byte] for kind in _NAMES for n in nodes[kind] if n not in inert}
    types = {text_of(node) for node in nodes["type_identifier"]}

    imports: set[Import] = set()
    origins: dict[str, tuple[str, str]] = {}
    for statement in nodes["import_statement"]:
        specifier, names = _imported(statement)
        is_type_only = statement in declared or _TYPE_ONLY.match(source, statement.start_byte)
        is_used = names is None or any(
            local.encode() in values or (has_markup and local not in types) for local in names
        )
        imports.add(
            Import(specifier, line_of(statement), Use.VALUE if is_used and not is_type_only else Use.TYPE)
        )
        if names and not is_type_only:
            origins |= {local: (specifier, name) for local, name in names.items()}
    for call in nodes["call_expression"]:
        if specifier := _loaded(call):
            is_import = source.startswith(b"import", call.start_byte)
            is_type = call in inert or (is_import and _AFTER_A_TYPE.match(source, call.end_byte))
            imports.add(Import(specifier, line_of(call), Use.TYPE if is_type else Use.VALUE))

    exports = _Exports(origins, {_name(node) for kind in _TYPE_DECLARATIONS for node in nodes[kind]}, values)
    for statement in sorted(nodes["export_statement"], key=lambda node: node.start_byte):
        exports.add(statement, statement in declared or bool(_TYPE_ONLY.match(source, statement.start_byte)))
    found = (each for each in imports | exports.passed_on if each.specifier)
    return Scan(
        tuple(sorted(found, key=lambda each: (each.line, each.specifier, each.use.value, each[3:]))),
        find_reads(nodes, origins, inert.__contains__, text) if may_read else (),
        exports.values,
        frozenset(exports.types - exports.values.keys()),
    )


class _Spans:
    def __init__(self, nodes: Iterable[Node]) -> None:
        spans = sorted(node.byte_range for node in nodes)
        self._starts = [start for start, _ in spans]
        self._ends = [0, *accumulate((end for _, end in spans), max)]

    def __contains__(self, node: Node) -> bool:
        return (start := node.start_byte) < self._ends[bisect_right(self._starts, start)]


def _name(node: Node, field: str = "name") -> str:
    name = node.child_by_field_name(field)
    return string_value(name) or text_of(name) if name and name.child_count < 4 else ""


def _is_type(specifier: Node) -> bool:
    return specifier.children[0].type in ("type", "typeof")


def _imported(statement: Node) -> tuple[str, dict[str, str] | None]:
    """The module, and the name there of each local name that may be a value. None for a bare import."""
    specifier = string_value(statement.child_by_field_name("source"))
    clause = next((each for each in parts_of(statement) if each.type.endswith("_clause")), None)
    if not clause:
        return specifier, None
    names = {}
    for part in parts_of(clause):
        if part.type == "identifier":
            names[text_of(part)] = "default"
        elif part.type == "namespace_import":
            names |= {text_of(each): "*" for each in parts_of(part)}
        elif part.type == "named_imports":
            names |= {local: name for name, local, is_type in _listed(part) if not is_type}
    return specifier or string_value(clause.child_by_field_name("source")), names


def _listed(clause: Node) -> Iterator[tuple[str, str, bool]]:
    """Each `name as alias` between the braces, and whether it is marked as a type."""
    for each in parts_of(clause):
        if each.type.endswith("_specifier"):
            yield _name(each), _name(each, "alias") or _name(each), _is_type(each)


def _loaded(call: Node) -> str:
    """The module of `import()` or `require()`."""
    function = call.child_by_field_name("function")
    if function and (
        function.type == "import" or (function.type == "identifier" and function.text == b"require")
    ):
        return string_value(next(iter(parts_of(call.child_by_field_name("arguments"))), None))
    return ""


class _Exports:
    def __init__(self, origins: Mapping[str, tuple[str, str]], types: set[str], values: set[bytes]) -> None:
        self._origins, self._local_types, self._local_values = origins, types, values
        self.passed_on: set[Import] = set()
        self.values: dict[str, int] = {}
        self.types: set[str] = set()

    def add(self, statement: Node, is_type_only: bool) -> None:
        specifier, line = string_value(statement.child_by_field_name("source")), line_of(statement)
        parts = {each.type: each for each in parts_of(statement)}
        if clause := parts.get("export_clause"):
            for name, alias, is_type in _listed(clause):
                self._add_listed(specifier, line, name, alias, is_type or is_type_only)
        elif specifier:
            alias = "".join(map(text_of, parts_of(parts.get("namespace_export"))))
            self.passed_on.add(Import(specifier, line, Use.TYPE if is_type_only else Use.EXPORT, "*", alias))
        elif declaration := statement.child_by_field_name("declaration"):
            variables = [each for each in parts_of(declaration) if each.type == "variable_declarator"]
            is_default = any(each.type == "default" for each in statement.children)
            for name in ["default"] if is_default else map(_name, variables or [declaration]):
                self._define(name, line, is_type_only or declaration.type in _TYPE_DECLARATIONS)
        else:
            self._define("default", line, is_type_only)

    def _add_listed(self, specifier: str, line: int, name: str, alias: str, is_type: bool) -> None:
        if not specifier and name in self._origins:
            specifier, name = self._origins[name]
        if specifier:
            self.passed_on.add(Import(specifier, line, Use.TYPE if is_type else Use.EXPORT, name, alias))
        if is_type or not specifier:
            is_local_type = name in self._local_types and name.encode() not in self._local_values
            self._define(alias, line, is_type or is_local_type)

    def _define(self, name: str, line: int, is_type: bool) -> None:
        if is_type:
            self.types.add(name)
        else:
            self.values.setdefault(name, line)
