"""Finds what a Python file imports, and what it reads of a Worker's environment."""

import ast
import warnings
from collections.abc import Iterator

from ..scan import Import, Read, Scan, UnscannableError, Use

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
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isprintable()
    return str(node.value) if is_text and isinstance(node, ast.Constant) else ""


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
