"""Go: what a file imports, and which package of the repository that is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import tree_sitter

from ..files.manifests import Manifests
from ..files.paths import ancestors, folder_of, in_folder, join
from ..files.settings import Table
from .language import (
    Grammar,
    ImplicitUse,
    Import,
    ImportResolver,
    Language,
    Layout,
    Resolved,
    Scan,
    Scanner,
    Use,
)
from .parsing import ParsedCode, error_line, field_text, line_of, parts_of, text_of

_GRAMMAR = "tree_sitter_go:language"
# By custom no build has these tags, so such a file is a generator or a list of tools.
_NEVER_BUILT = re.compile(r"^//go:build (?:ignore|tools)\b", re.MULTILINE)
# The folders that `go list ./...` skips. Code directly in a folder named `vendor` is an ordinary package.
_PASSED_OVER = re.compile(r"(?:^|/)(?:_|\.(?!\./)|vendor/[^/]+/)")
_DIRECTIVE = re.compile(r"^[ \t]*(module|use|replace)\b[ \t]*(?:\(([^)]*)|(.*))", re.MULTILINE)
_WORD = re.compile(r'"([^"]*)"|`([^`]*)`|(\S+)')


def scan_go(text: str) -> Scan:
    use = Use.POSSIBLE if _NEVER_BUILT.search(text) else Use.RUNTIME
    specs: list[tree_sitter.Node] = []
    root = ParsedCode(text, _GRAMMAR).root
    for declaration in parts_of(root):
        if declaration.type == "import_declaration":
            for part in parts_of(declaration):
                specs += parts_of(part) if part.type == "import_spec_list" else [part]
    imports = (Import(field_text(spec, "path")[1:-1], line_of(spec), use) for spec in specs)
    return Scan(tuple(imports), error_line=error_line(root))


def _parse_directives(text: str, _path: str) -> Table:
    """The words of each `module`, `use` and `replace` in a go.mod or go.work."""
    directives: dict[str, list[list[str]]] = defaultdict(list)
    for verb, block, line in _DIRECTIVE.findall(re.sub(r"//.*", "", text)):
        for entry in (block or line).split("\n"):
            if words := ["".join(groups) for groups in _WORD.findall(entry)]:
                directives[verb].append(words)
    return dict(directives)


class GoResolver(ImportResolver):
    def __init__(self, manifests: Manifests, _scan: Scanner) -> None:
        self._manifests, self._modules_for = manifests, cache(self._find_modules)
        self._packages: dict[str, list[str]] = defaultdict(list)
        for path in sorted(file for file in manifests.files if file.endswith(".go") and not _is_test(file)):
            # A folder that `go list` passes over can still be imported, but such a file is in no package.
            if not path.rpartition("/")[2].startswith(("_", ".")):
                self._packages[folder_of(path)].append(path)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        modules = self._modules_for(tuple(self.manifests_of(importer)))
        for name in (imported.module, *ancestors(imported.module)):
            if module := modules.get(name):
                folder = join(module.path, f".{imported.module.removeprefix(name)}")
                files = self._packages.get(folder)
                return Resolved(folder, module.is_certain, tuple(files)) if files else None
        return None

    def manifests_of(self, importer: str) -> list[str]:
        """The nearest go.mod, and the nearest go.work."""
        paths = []
        for name in ("go.mod", "go.work"):
            candidates = (join(folder, name) for folder in ancestors(importer))
            if path := next(filter(self._manifests.files.__contains__, candidates), None):
                self._directives(path, "module")  # Reading it records any error.
                paths.append(path)
        return paths

    def implicit_uses(self, importer: str, text: str) -> Iterator[ImplicitUse]:
        package = Resolved(folder := folder_of(importer), files=tuple(self._packages.get(folder, ())))
        yield ImplicitUse(package, 1, "which is its own package")

    def _find_modules(self, manifests: tuple[str, ...]) -> dict[str, Resolved]:
        """The folder of each module, by its name. One that these files don't link to is a published copy."""
        go_mods = sorted(path for path in self._manifests.files if f"/{path}".endswith("/go.mod"))
        modules = {
            self._name(folder_of(path)): Resolved(folder_of(path), is_certain=False) for path in go_mods
        }
        for path in manifests:
            folder = folder_of(path)
            used = [join(folder, words[0]) for words in self._directives(path, "use")]
            modules |= {
                self._name(module_folder): Resolved(module_folder) for module_folder in (*used, folder)
            }
            replaced = (words for words in self._directives(path, "replace") if words[-1].startswith("."))
            modules |= {words[0]: Resolved(join(folder, words[-1])) for words in replaced}
        return modules

    def _name(self, folder: str) -> str:
        return next((words[0] for words in self._directives(join(folder, "go.mod"), "module")), "")

    def _directives(self, path: str, verb: str) -> list[list[str]]:
        return list(self._manifests.read(path, _parse_directives).get(verb, ()))


def _is_test(path: str) -> bool:
    return path.endswith("_test.go") or in_folder(path, ("testdata",))


def _is_auxiliary(path: str) -> bool:
    names = ("example", "examples", "samples", "scripts", "third_party", "test", "tests", "e2e")
    return in_folder(path, names, outside=("internal", "pkg"))


def _names_of(node: tree_sitter.Node) -> list[str]:
    """The names that a definition gives. That of a method starts with its receiver's type."""
    receiver = parts_of(node.child_by_field_name("receiver"))
    owner = re.findall(r"\w+", field_text(receiver[0], "type"))[:1] if receiver else []
    names = (name for name in node.children_by_field_name("name") if name.is_named)
    return [".".join([*owner, text_of(name)]) for name in names]


def _bodies_of(node: tree_sitter.Node) -> list[tree_sitter.Node]:
    return [body for body in parts_of(node) if body.type in ("struct_type", "interface_type")]


GO = Language(
    names={"go": "Go"},
    scan=lambda text, _suffix: scan_go(text),
    resolver=GoResolver,
    wiring=r"^package \w+$",
    is_test=_is_test,
    is_auxiliary=_is_auxiliary,
    is_never_built=lambda path: bool(_PASSED_OVER.search(path)),
    manifests=("go.mod",),
    grammar=Grammar(
        parse=lambda text, _suffix: ParsedCode(text, _GRAMMAR).root,
        names_of=_names_of,
        definitions={
            *("function_declaration", "method_declaration", "type_spec", "type_alias"),
            *("const_spec", "var_spec", "field_declaration", "method_elem"),
        },
        wrappers={"type_declaration", "const_declaration", "var_declaration", "var_spec_list"},
        bodies_of=_bodies_of,
        blocks={"field_declaration_list"},
        imports={"import_declaration"},
        annotations=(),
    ),
    layout=Layout(
        lists={"argument_list", "literal_value", "parameter_list", "type_arguments", "type_parameter_list"},
        groups={"parenthesized_expression"},
        directive=r"^//(?:go:|export |line |\s*\+build)|#\s*(?:cgo|include|define)\b",
    ),
)
