"""Finds what a JavaScript or TypeScript file imports and exports."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from tree_sitter import Node

from ..language import Import, Scan, Use
from ..parsing import error_line, line_of, parts_of, text_of
from .environment import find_loopbacks, find_reads
from .syntax import GRAMMARS, TYPE_DECLARATIONS, Script, string_value

_KEYWORD = re.compile(rb"import|export|require")
# Each string that could name a module. A comment may stand before it, so any end of one will do.
_POSSIBLE_MODULE = re.compile(r"""(?:from|import|require|\*/|>\s*+\(|\n)[\s(?.]*+(?=(["'`])(.{1,1000}?)\1)""")
_RESOLVERS = (b"require.resolve", b"import.meta.resolve")
_LOADERS = (b"import", b"require")
_TYPE_ONLY = re.compile(rb"(?:import|export)\s+type\b(?!\s*(?:,|=|from\s*['\"]))")
# `import("a").B` is a type, as a promise has no such property.
_AFTER_A_TYPE = re.compile(rb"\s*\.\s*+(?!then\b|catch\b|finally\b)")


def scan_script(text: str, suffix: str, has_markup: bool = False) -> Scan:
    """The imports, reads and exports of a script. With `has_markup`, a template may use its imports too."""
    script = Script(text, suffix)
    imports: list[Import] = []
    named: list[tuple[Import, dict[str, str]]] = []
    export_statements: list[tuple[Node, bool]] = []
    for node, is_static in script.nodes_at(script.places(_KEYWORD)):
        is_type = is_static or bool(_TYPE_ONLY.match(script.source, node.start_byte))
        if node.type == "import_statement":
            specifier, names = _imported(node)
            imported = Import(specifier, line_of(node), Use.TYPES if is_type else Use.RUNTIME)
            if names is None or is_type:
                imports.append(imported)
            else:
                named.append((imported, names))
        elif node.type == "export_statement":
            export_statements.append((node, is_type))
        elif node.type == "call_expression" and (specifier := _dynamic_import(node)):
            if script.source.startswith(b"import", node.start_byte):
                is_type = is_type or bool(_AFTER_A_TYPE.match(script.source, node.end_byte))
            imports.append(Import(specifier, line_of(node), Use.TYPES if is_type else Use.RUNTIME))
        elif node.type in ("call_expression", "new_expression"):
            imports.append(Import(_located_file(node), line_of(node), Use.POSSIBLE))

    local_types = {_name(node) for node in script.root.named_children if node.type in TYPE_DECLARATIONS}
    values, types = _uses(script, [*(names for _, names in named), *([name] for name in local_types)])
    for imported, names in named:
        is_used = any(local in values or (has_markup and local not in types) for local in names)
        imports.append(imported if is_used else imported._replace(use=Use.TYPES))
    origins = {local: (imported.module, name) for imported, names in named for local, name in names.items()}
    exports = _Exports(origins, local_types - values)
    for statement, is_type in export_statements:
        exports.add(statement, is_type)
    distinct = dict.fromkeys(imported for imported in imports + exports.re_exports if imported.module)
    return Scan(
        tuple(sorted(distinct, key=lambda imported: imported.line)),
        find_reads(script, origins),
        exports.values,
        frozenset(exports.types - exports.values.keys()),
        loopbacks=find_loopbacks(script),
        error_line=error_line(script.root),
    )


def possible_modules(text: str, suffix: str) -> list[str] | None:
    """Every module that a script might need, found without parsing. It may name too many, never too few."""
    return [match[2] for match in _POSSIBLE_MODULE.finditer(text)] if suffix in GRAMMARS else None


def _uses(script: Script, groups: Iterable[Collection[str]]) -> tuple[set[str], set[str]]:
    """Names that are used as values, and as types. The search for a group ends at its first value."""
    sought = {name.encode(): group for group in groups for name in group}
    values: set[str] = set()
    types: set[str] = set()
    for node, is_static in script.nodes_at(script.mentions(sought)):
        if node.type in ("identifier", "shorthand_property_identifier") and not is_static:
            values.add(name := text_of(node))
            for member in sought.get(name.encode(), ()):
                sought.pop(member.encode(), None)
        elif node.type == "type_identifier":
            types.add(text_of(node))
    return values, types


def _name(node: Node, field: str = "name") -> str:
    name = node.child_by_field_name(field)
    return string_value(name) or text_of(name) if name and name.child_count < 4 else ""


def _declared_names(declaration: Node) -> list[str]:
    """The names that a declaration defines. One that we can't tell is empty, but still counts."""
    if name := _name(declaration):
        return [name]
    declarators = (child for child in declaration.named_children if child.type == "variable_declarator")
    return list(map(_name, declarators)) or [""]


def _imported(statement: Node) -> tuple[str, dict[str, str] | None]:
    """The module, and the name there of each local name that may be a value. None for a bare import."""
    specifier = string_value(statement.child_by_field_name("source"))
    clause = next((part for part in parts_of(statement) if part.type.endswith("_clause")), None)
    if not clause:
        return specifier, None
    names = {}
    for part in parts_of(clause):
        if part.type == "identifier":
            names[text_of(part)] = "default"
        elif part.type == "namespace_import":
            names |= {text_of(identifier): "*" for identifier in parts_of(part)}
        elif part.type == "named_imports":
            names |= {local: name for name, local, is_type in _listed(part) if not is_type}
    return specifier or string_value(clause.child_by_field_name("source")), names


def _listed(clause: Node) -> Iterator[tuple[str, str, bool]]:
    """Each `name as alias` between the braces, and whether it is marked as a type."""
    for specifier in parts_of(clause):
        if specifier.type.endswith("_specifier"):
            yield (
                _name(specifier),
                _name(specifier, "alias") or _name(specifier),
                specifier.children[0].type in ("type", "typeof"),
            )


def _dynamic_import(call: Node) -> str:
    """The module of `import()` or `require()`."""
    function = call.child_by_field_name("function")
    if not function or function.type not in ("import", "identifier") or function.text not in _LOADERS:
        return ""
    return string_value(next(iter(parts_of(call.child_by_field_name("arguments"))), None))


def _located_file(call: Node) -> str:
    """The module of `require.resolve("a")`, or the file of `new URL("a", import.meta.url)`."""
    first, *others = parts_of(call.child_by_field_name("arguments"))[:2] or [call]
    if call.type == "new_expression":
        is_url = [argument.text for argument in others if argument.child_count == 3] == [b"import.meta.url"]
        return f"./{path}" if is_url and (path := string_value(first)) else ""
    function = call.child_by_field_name("function")
    is_short = function and function.end_byte - function.start_byte < 30
    return string_value(first) if function and is_short and function.text in _RESOLVERS else ""


class _Exports:
    """Collects the export statements of a file. `origins` has each imported name's module and name there."""

    def __init__(self, origins: Mapping[str, tuple[str, str]], types: set[str]) -> None:
        self._origins, self._local_types = origins, types
        self.re_exports: list[Import] = []
        self.values: dict[str, int] = {}
        self.types: set[str] = set()

    def add(self, statement: Node, is_type_only: bool) -> None:
        line = line_of(statement)
        if declaration := statement.child_by_field_name("declaration"):
            is_default = any(child.type == "default" for child in statement.children)
            names = ["default"] if is_default else _declared_names(declaration)
            for name in names:
                self._define(name, line, is_type_only or declaration.type in TYPE_DECLARATIONS)
            return
        specifier = string_value(statement.child_by_field_name("source"))
        parts = {part.type: part for part in parts_of(statement)}
        if clause := parts.get("export_clause"):
            for name, alias, is_type in _listed(clause):
                self._add_listed(specifier, line, name, alias, is_type or is_type_only)
        elif specifier:
            alias = "".join(map(text_of, parts_of(parts.get("namespace_export"))))
            use = Use.TYPES if is_type_only else Use.RE_EXPORT
            self.re_exports.append(Import(specifier, line, use, "*", alias))
        else:
            self._define("default", line, is_type_only)

    def _add_listed(self, specifier: str, line: int, name: str, alias: str, is_type: bool) -> None:
        if not specifier and name in self._origins:
            specifier, name = self._origins[name]
        if specifier:
            use = Use.TYPES if is_type else Use.RE_EXPORT
            self.re_exports.append(Import(specifier, line, use, name, alias))
        if is_type or not specifier:
            self._define(alias, line, is_type or name in self._local_types)

    def _define(self, name: str, line: int, is_type: bool) -> None:
        if is_type:
            self.types.add(name)
        else:
            self.values.setdefault(name, line)
