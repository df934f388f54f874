"""Python: what a file imports and reads of a Worker's environment, and where its imports lead."""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

import tree_sitter
import tree_sitter_python

from .language import Grammar, Import, Language, Read, Resolved, Scan, UnscannableError, Use
from .paths import ancestors, folder_of, has_test_name, is_installed, join
from .settings import Manifests

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_ANNOTATIONS = ("annotation", "returns")


def scan_python(text: str) -> Scan:
    """The imports, binding reads and classes of a Python file."""
    statements: list[tuple[ast.Import | ast.ImportFrom, bool]] = []
    values: set[str] = set()
    types: set[str] = set()
    imports: list[Import] = []
    reads: set[Read] = set()
    classes: dict[str, int] = {}
    for node, is_typing in _walk(_parse(text)):
        if isinstance(node, ast.Name):
            (types if is_typing else values).add(node.id)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            statements.append((node, is_typing))
        elif isinstance(node, ast.ClassDef):
            classes[node.name] = node.lineno
        elif isinstance(node, ast.Constant) and is_typing:
            types.add(_string(node).partition(".")[0])
        elif isinstance(node, ast.Attribute | ast.Subscript | ast.Call) and not is_typing:
            if name := _binding_read(node):
                reads.add(Read(name, node.end_lineno or node.lineno))
            elif name := _dynamic_import(node):
                imports.append(Import(name, node.lineno, Use.RUNTIME))
    only_types = types - values
    for statement, is_typing in statements:
        for alias in statement.names:
            local = alias.asname or alias.name.partition(".")[0]
            use = Use.TYPES if is_typing or local in only_types else Use.RUNTIME
            if isinstance(statement, ast.Import):
                imports.append(Import(alias.name, statement.lineno, use))
            else:
                specifier = "." * statement.level + (statement.module or "")
                imports.append(Import(specifier, statement.lineno, use, alias.name))
    return Scan(tuple(sorted(imports, key=lambda each: each.line)), tuple(sorted(reads)), classes)


def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        raise UnscannableError(f"has syntax on line {error.lineno} that this Python can't read") from error
    except (RecursionError, MemoryError, ValueError) as error:
        raise UnscannableError("is nested too deeply for Python's parser") from error


def _walk(module: ast.Module) -> Iterator[tuple[ast.AST, bool]]:
    """Each node, and whether only a type checker looks at it."""
    waiting: list[tuple[ast.AST, bool]] = [(module, False)]
    while waiting:
        node, is_typing = waiting.pop()
        yield node, is_typing
        is_guard = isinstance(node, ast.If) and _last_name(node.test) == "TYPE_CHECKING"
        for field in node._fields:
            value = getattr(node, field, None)
            inner = is_typing or field in _ANNOTATIONS or (is_guard and field == "body")
            if isinstance(value, list):
                waiting += [(each, inner) for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST) and field != "ctx":
                waiting.append((value, inner))


def _string(node: ast.expr) -> str:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) and value.isprintable() else ""


def _last_name(node: ast.expr) -> str:
    """The `b` of `b`, `a.b` or `a["b"]`."""
    if isinstance(node, ast.Subscript):
        return _string(node.slice)
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _binding_read(node: ast.Attribute | ast.Subscript | ast.Call) -> str:
    """The `DB` of `env.DB`, `env["DB"]` or `getattr(env, "DB")`."""
    if not isinstance(node, ast.Call):
        return _last_name(node) if _last_name(node.value) in ("env", "_env") else ""
    if len(node.args) > 1 and _last_name(node.func) == "getattr" and _last_name(node.args[0]) == "env":
        return _string(node.args[1])
    return ""


def _dynamic_import(node: ast.AST) -> str:
    if isinstance(node, ast.Call) and node.args and _last_name(node.func) in ("import_module", "__import__"):
        return _string(node.args[0])
    return ""


def is_test(path: str) -> bool:
    name = path.rpartition("/")[2]
    return name == "conftest.py" or (name.startswith("test_") and name.endswith(".py"))


class PythonResolver:
    """Paths are relative to the top of the repository."""

    def __init__(self, manifests: Manifests) -> None:
        self._files = manifests.files
        self._resolve_once = cache(self._resolve)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        return self._resolve_once(folder_of(importer), imported.module, imported.name)

    def manifests_of(self, importer: str) -> list[str]:
        return []

    def _resolve(self, start: str, specifier: str, name: str) -> Resolved | None:
        """An import in the folder `start`. `name` is what `from` takes, and may be a module itself."""
        module = specifier.lstrip(".")
        if level := len(specifier) - len(module):
            path = self._find(join(start, "../" * (level - 1)), module, name)
            return Resolved(path) if path else None
        top_name = module.partition(".")[0]
        if top_name in sys.stdlib_module_names:
            return None
        for folder in (start, *ancestors(start)):
            if not self._is_package(folder) and (path := self._find(folder, module, name)):
                return Resolved(path)
        found = [
            (root, path) for root in self._roots.get(top_name, ()) if (path := self._find(root, module, name))
        ]
        if not found:
            return None
        root, path = found[0]
        return Resolved(path, len(found) == 1 and self._is_installable(root))

    @cached_property
    def _roots(self) -> dict[str, list[str]]:
        """For each top-level name, the folders from which it could be imported."""
        roots = defaultdict(set)
        for path in self._files:
            if path.endswith(".py") and not (has_test_name(path) or is_test(path)) and not is_installed(path):
                inner = path
                for folder in ancestors(path):
                    is_root = self._is_package(inner) or self._is_installable(folder)
                    if is_root and not self._is_package(folder):
                        roots[inner.rpartition("/")[2].removesuffix(".py")].add(folder)
                    inner = folder
        return {name: sorted(folders) for name, folders in roots.items()}

    def _is_package(self, folder: str) -> bool:
        return folder != "." and f"{folder}/__init__.py" in self._files

    def _is_installable(self, root: str) -> bool:
        """Whether it is a project's own folder, or one such as `src` right within it."""
        projects = (root, folder_of(root))
        return any(join(folder, name) in self._files for folder in projects for name in _PROJECT_FILES)

    def _find(self, root: str, module: str, name: str) -> str | None:
        start = join(root, module.replace(".", "/"))
        for path in (join(start, name), start):
            for candidate in (join(path, "__init__.py"), f"{path}.py"):
                if candidate in self._files:
                    return candidate
        return None


_GRAMMAR = Grammar(
    parse=lambda text, _: (
        tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language())).parse(text.encode()).root_node
    ),
    definitions={"function_definition", "class_definition", "assignment", "type_alias_statement"},
    wrappers={"decorated_definition", "expression_statement"},
    scopes={"class_definition"},
    imports={"import_statement", "import_from_statement", "future_import_statement"},
    annotations={"type"},
)

PYTHON = Language(
    names=("Python",),
    suffixes=("py",),
    scan=lambda text, _suffix: scan_python(text),
    resolver=PythonResolver,
    is_test=is_test,
    manifest="pyproject.toml",
    grammar=_GRAMMAR,
    max_mib=1,  # Python's syntax trees take far more memory than tree-sitter's.
    declaration_suffixes=(".pyi",),
)
