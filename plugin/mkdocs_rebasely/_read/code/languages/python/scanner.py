"""Finds what a Python file imports, and what it reads of a Worker's environment."""

import ast
import re
import warnings
from collections.abc import Iterator

from tree_sitter import Node

from ..language import Import, Read, Scan, Use
from ..parsing import ParsedCode, error_line, field_text, line_of, parts_of, text_of

_GRAMMAR = "tree_sitter_python:language"
_PLACES = re.compile(rb"""import|class|env|["']\w+\.[\w.:]+["']""")
_IMPORTS = ("import_statement", "import_from_statement")
_DOTTED_NAME = re.compile(r"([a-z_]\w*(?:\.\w+)+)(?::\w+)?")
_MAX_STRING_LENGTH = 1000


class Module(ParsedCode):
    """A parsed file, in which annotations and what `if TYPE_CHECKING:` guards are static."""

    def __init__(self, text: str) -> None:
        super().__init__(text, _GRAMMAR)
        self._guarded: set[int] = set()
        """Where each guarded block starts."""

    def _is_static_within(self, node: Node, is_static: bool) -> bool:
        if (
            node.type == "if_statement"
            and _last_name(node.child_by_field_name("condition")) == "TYPE_CHECKING"
        ):
            self._guarded.update(block.start_byte for block in node.children_by_field_name("consequence"))
        is_guarded = node.type == "block" and node.start_byte in self._guarded
        # A call runs even in an annotation, as in `Annotated[User, Depends(find_user)]`.
        return is_guarded or node.type == "type" or (is_static and node.type != "call")


def _error_line(module: Module) -> int:
    """The line of a syntax error. The grammar stumbles over some valid code, but then skips only that."""
    if not (line := error_line(module.root)):
        return 0
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.walk(ast.parse(module.source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return line
    imports = sum(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)
    kinds = (*_IMPORTS, "future_import_statement")
    seen = sum(node.type in kinds for node, _ in module.nodes_at(module.places(_PLACES)))
    return 0 if seen == imports else line


def scan_python(text: str) -> Scan:
    """The imports, binding reads and classes of a Python file."""
    module = Module(text)
    named: list[tuple[Import, str]] = []
    reads: set[Read] = set()
    classes: dict[str, int] = {}
    for node, is_static in module.nodes_at(module.places(_PLACES)):
        if node.type in _IMPORTS:
            named += _imported(node, Use.TYPES if is_static else Use.RUNTIME)
        elif node.type == "class_definition":
            classes[field_text(node, "name")] = line_of(node)
        elif is_static:
            continue
        elif name := _binding_read(node):
            reads.add(Read(name, node.end_point[0] + 1))
        elif name := _dynamic_import(node):
            named.append((Import(name, line_of(node), Use.RUNTIME), ""))
        elif dotted := _DOTTED_NAME.fullmatch(_string(node)):
            named.append((Import(dotted[1], line_of(node), Use.POSSIBLE), ""))
    types = _used_only_as_types(module, {local.encode() for _, local in named if local})
    imports = (imported._replace(use=Use.TYPES) if local in types else imported for imported, local in named)
    return Scan(tuple(imports), tuple(sorted(reads)), classes, error_line=_error_line(module))


def _imported(statement: Node, use: Use) -> Iterator[tuple[Import, str]]:
    """Each import of a statement, with the name that it defines."""
    source, line = _dotted(field_text(statement, "module_name")), line_of(statement)
    for node in statement.children_by_field_name("name") or parts_of(statement)[-1:]:
        name = _dotted(field_text(node, "name") or text_of(node))
        imported = Import(source, line, use, name) if source else Import(name, line, use)
        yield imported, field_text(node, "alias") or name.partition(".")[0]


def _dotted(written: str) -> str:
    return re.sub(r"[\s\\]", "", written)


def _used_only_as_types(module: Module, sought: set[bytes]) -> set[str]:
    """The sought names that are used as types only. The search for one ends at its first use as a value."""
    types: set[bytes] = set()
    labels: set[int] = set()
    import_end = 0
    for node, is_static in module.nodes_at(module.mentions(sought)):
        if node.type in _IMPORTS:
            import_end = node.end_byte
        elif node.type in ("attribute", "keyword_argument"):
            label = node.child_by_field_name("attribute") or node.named_children[0]
            labels.add(label.start_byte)
        elif node.type == "string" and is_static:
            types.update(re.findall(rb"\w+", _string(node).encode()))
        elif node.type == "identifier" and node.start_byte >= import_end and node.start_byte not in labels:
            if is_static:
                types.add(node.text or b"")
            else:
                sought.discard(node.text or b"")
    return {name.decode() for name in types & sought}


def _string(node: Node | None) -> str:
    """The text of a plain string. It is empty for any other node."""
    is_short = node and node.type == "string" and node.end_byte - node.start_byte < _MAX_STRING_LENGTH
    parts = parts_of(node) if is_short else []
    value = text_of(parts[1]) if len(parts) == 3 and parts[1].type == "string_content" else ""
    return value if value.isprintable() else ""


def _last_name(node: Node | None) -> str:
    """The `b` of `b`, `a.b` or `a["b"]`."""
    if node and node.type == "subscript":
        return _string(node.child_by_field_name("subscript"))
    return text_of(node) if node and node.type == "identifier" else field_text(node, "attribute")


def _call(node: Node) -> tuple[str, list[Node]]:
    """The last name of the function that a node calls, and the arguments."""
    if node.type != "call":
        return "", []
    return _last_name(node.child_by_field_name("function")), parts_of(node.child_by_field_name("arguments"))


def _binding_read(node: Node) -> str:
    """The `DB` of `env.DB`, `env["DB"]` or `getattr(env, "DB")`."""
    if node.type in ("attribute", "subscript"):
        return _last_name(node) if _last_name(node.named_children[0]) in ("env", "_env") else ""
    name, arguments = _call(node)
    is_read = name == "getattr" and len(arguments) > 1 and _last_name(arguments[0]) == "env"
    return _string(arguments[1]) if is_read else ""


def _dynamic_import(node: Node) -> str:
    name, arguments = _call(node)
    return _string(arguments[0]) if arguments and name in ("import_module", "__import__") else ""
