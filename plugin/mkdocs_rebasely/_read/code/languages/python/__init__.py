"""Python."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ...files.paths import in_folder
from ..customs import AUXILIARY_FOLDERS
from ..language import Grammar, Language, Layout
from ..parsing import field_text, parts_of, text_of
from .resolver import PythonResolver, is_test
from .scanner import Module, scan_python

_AUXILIARY_FOLDERS = AUXILIARY_FOLDERS | {"example", "sample", "dist", "venv"}
_AUXILIARY_NAME = re.compile(r"(?:^|/)(?:migrations/|_vendor/|(?:setup|noxfile|hatch_build|manage)\.py$)")


def _is_auxiliary(path: str) -> bool:
    return in_folder(path, _AUXILIARY_FOLDERS, outside=("src",)) or bool(_AUXILIARY_NAME.search(path))


def _names_of(node: Node) -> Iterator[str]:
    """The names that a definition gives. `a, b = c = ...` gives three, and `a["k"] = ...` gives `a`."""
    if name := field_text(node, "name", "key"):
        yield name.strip("\"'")
        return
    targets = [node]
    for target in targets:
        if target.type.endswith(("assignment", "statement")):
            targets += target.children_by_field_name("left")
            targets += [value for value in parts_of(target)[-1:] if value.type == "assignment"]
        elif "pattern" in target.type:
            targets += parts_of(target)
        else:
            yield text_of(target).partition("[")[0]


def _bodies_of(node: Node) -> list[Node]:
    """The body of a class, or the dictionary that a name is given."""
    if node.type == "class_definition":
        return node.children_by_field_name("body")
    return [value for value in parts_of(node)[-1:] if value.type == "dictionary"]


PYTHON = Language(
    names={"py": "Python"},
    scan=lambda text, _suffix: scan_python(text),
    resolver=PythonResolver,
    is_test=is_test,
    is_auxiliary=_is_auxiliary,
    manifests=("pyproject.toml",),
    grammar=Grammar(
        parse=lambda text, _suffix: Module(text).root,
        names_of=_names_of,
        definitions={
            *("function_definition", "class_definition", "type_alias_statement"),
            *("assignment", "augmented_assignment", "pair"),
        },
        wrappers={"decorated_definition", "expression_statement"},
        bodies_of=_bodies_of,
        blocks={
            *("if_statement", "elif_clause", "else_clause", "with_statement", "match_statement"),
            *("case_clause", "try_statement", "except_clause", "finally_clause", "block"),
        },
        imports={"import_statement", "import_from_statement", "future_import_statement"},
        annotations={"type"},
    ),
    layout=Layout(
        lists={"argument_list", "dictionary", "import_from_statement", "list", "parameters", "set", "tuple"},
        groups={"parenthesized_expression", "import_from_statement"},
        ignored={"line_continuation", "string_end"},
        string_starts={"string_start"},
        directive=r"^#!|coding[:=]",
    ),
    declaration_suffixes=(".pyi",),
)
