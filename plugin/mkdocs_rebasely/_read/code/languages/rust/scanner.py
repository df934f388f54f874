"""Finds the paths that a Rust file uses, the modules that it declares, and the bindings that it reads.

A module's declaration is an import whose `module` is its name, and whose `name` is the file that a
`#[path]` gives it. One that has its body in the same file has the name `INLINE`. The path of a `use`
declaration has the name `USED`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from ..language import Import, Read, Scan, Use
from ..parsing import ParsedCode, error_line, field_text, line_of, parts_of, text_of

GRAMMAR = "tree_sitter_rust:language"
INLINE = "{}"
USED = "use"
MAX_DEPTH = 50

_METHODS = (
    rb"kv|d1|bucket|durable_object|queue|service|ai|hyperdrive|analytics_engine|rate_limiter"
    rb"|dynamic_dispatcher|assets|secret_store|secret|object_var|var|get_binding"
)
# The arguments of a macro are only tokens in the tree, so paths and reads are taken from the text.
_PLACES = re.compile(
    rb"\#!?\[|\b(?:use|extern|struct)\b|\bmod\s++(?:r\#)?(?P<module>\w++)"
    rb"|(?<![\w$.>])(?<!>::)(?P<path>(?:::)?\w++(?:::(?:r\#)?\w++)++)"
    rb'|\b(?P<receiver>\w++)\s*+\.(?:%b)(?:::<[\w:]++>)?\(\s*+(?:"(?P<binding>\w++)")?' % _METHODS
)
_NAMES = ("identifier", "type_identifier", "field_identifier", "crate", "self", "super")
_TEST = re.compile(r"#!?\[(?:cfg\((?:all\((?:[^()]*,)?)?test\b.*|(?:\w+::)*(?:test|rstest)\b.*)\]")
_PATH = re.compile(r'#\[(?:path=|(?P<condition>cfg_attr\(.*,)path=)"(?P<path>[^"]+)".*\]')


class _Context(NamedTuple):
    """What holds for the code up to an offset."""

    end: int
    scope: tuple[str, ...]
    is_test: bool
    paths: tuple[str, ...] = ("",)
    """The files that the item's `path` attributes give it. The empty one stands for the usual file."""


def scan_rust(text: str) -> Scan:
    return _Scanner(ParsedCode(text, GRAMMAR)).scan()


class _Scanner:
    def __init__(self, code: ParsedCode) -> None:
        self._code, self._contexts = code, [_Context(len(code.source) + 1, (), is_test=False)]
        self._imports: list[Import] = []
        self._paths: list[Import] = []
        self._aliases: dict[tuple[tuple[str, ...], str], str] = {}
        self._reads: set[Read] = set()
        self._structs: dict[str, int] = {}
        self._skip_to = 0

    def scan(self) -> Scan:
        for match in _PLACES.finditer(self._code.source):
            while self._contexts[-1].end <= match.start():
                self._contexts.pop()
            token = self._code.root.descendant_for_byte_range(match.start(), match.start() + 1)
            if token and match.start() >= self._skip_to:
                self._visit(match, token)
        imports = [*self._imports, *map(self._expanded, self._paths)]
        # Of the imports that differ only in their line, the first is kept.
        distinct = {imported._replace(line=0): imported for imported in reversed(imports)}
        found = tuple(reversed(distinct.values())), tuple(sorted(self._reads)), self._structs
        return Scan(*found, error_line=error_line(self._code.root))

    def _visit(self, match: re.Match[bytes], token: Node) -> None:
        kind, line, context = token.type, line_of(token), self._contexts[-1]
        if match["path"] and kind in (*_NAMES, "::"):
            self._paths.append(self._import(match["path"].decode(), line))
        elif match["receiver"] and kind in _NAMES and not context.is_test:
            if match["binding"] or match["receiver"].endswith((b"env", b"ctx")):
                self._reads.add(Read((match["binding"] or b"").decode(), line))
        elif kind in ("#", "use", "extern", "mod", "struct") and (item := token.parent):
            if kind == "#":
                self._attribute(item)
            elif kind == "mod" and match["module"]:
                self._module(match["module"].decode(), item, line)
            elif item.type == "struct_item":
                self._structs[field_text(item, "name")] = line
            elif item.type == "extern_crate_declaration":
                self._use(field_text(item, "name"), field_text(item, "alias"), line)
            elif item.type == "use_declaration":
                self._skip_to = item.end_byte
                for path, alias in _use_tree(item.child_by_field_name("argument"), "", 0):
                    self._use(path, alias, line)

    def _import(self, path: str, line: int) -> Import:
        context = self._contexts[-1]
        use = Use.TESTS if context.is_test else Use.RUNTIME
        return Import(path.replace("r#", ""), line, use, scope=context.scope)

    def _use(self, path: str, alias: str, line: int) -> None:
        self._imports.append(imported := self._expanded(self._import(path, line))._replace(name=USED))
        self._aliases[imported.scope, alias or path.rpartition("::")[2]] = imported.module

    def _expanded(self, imported: Import) -> Import:
        """A path whose first name comes from a `use`, written out in full."""
        first, colons, rest = imported.module.partition("::")
        if used := self._aliases.get((imported.scope, first)):
            return imported._replace(module=used + colons + rest, name=USED)
        return imported

    def _attribute(self, attribute: Node) -> None:
        written = "".join(text_of(attribute).split()) if attribute.type.endswith("attribute_item") else ""
        is_test, path = bool(_TEST.fullmatch(written)), _PATH.fullmatch(written)
        if not (is_test or path):
            return
        item = attribute.parent if attribute.type.startswith("inner") else attribute
        while item and item.type.endswith(("attribute_item", "comment")):
            item = item.next_named_sibling
        outer = self._contexts[-1]
        if item:
            end = min(item.end_byte, outer.end)
            paths = outer.paths
            if path:
                paths = (*paths, path["path"]) if path["condition"] else (path["path"],)
            self._contexts.append(_Context(end, outer.scope, is_test or outer.is_test, paths))

    def _module(self, name: str, item: Node, line: int) -> None:
        outer, has_body = self._contexts[-1], item.type == "mod_item" and item.child_by_field_name("body")
        use = Use.TEST_SUBMODULE if outer.is_test else Use.SUBMODULE
        paths = (INLINE,) if has_body else outer.paths
        for path in paths:
            self._imports.append(Import(name, line, use, path, scope=outer.scope))
        if has_body and len(outer.scope) < MAX_DEPTH:
            self._contexts.append(_Context(item.end_byte, (*outer.scope, name), outer.is_test))


def _use_tree(node: Node | None, prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    """Each path that a `use` names, with its alias."""
    if not node or depth > MAX_DEPTH:
        return
    if node.type in ("use_list", "scoped_use_list"):
        prefix += f"{path}::" if (path := field_text(node, "path")) else ""
        for part in parts_of(node.child_by_field_name("list") or node):
            yield from _use_tree(part, prefix, depth + 1)
    else:
        path = field_text(node, "path") if node.type == "use_as_clause" else text_of(node)
        yield "".join(f"{prefix}{path}".split()).removesuffix("::self"), field_text(node, "alias")
