"""Python."""

from ..language import Grammar, Language
from ..parsing import field_text
from .resolver import PythonResolver, is_test
from .scanner import Module, scan_python

PYTHON = Language(
    names={"py": "Python"},
    scan=lambda text, _suffix: scan_python(text),
    resolver=PythonResolver,
    is_test=is_test,
    manifest="pyproject.toml",
    grammar=Grammar(
        parse=lambda text, _suffix: Module(text).root,
        name_of=lambda node: field_text(node, "name", "left").partition("[")[0],
        definitions={"function_definition", "class_definition", "assignment", "type_alias_statement"},
        wrappers={"decorated_definition", "expression_statement"},
        scopes={"class_definition"},
        imports={"import_statement", "import_from_statement", "future_import_statement"},
        annotations={"type"},
    ),
    declaration_suffixes=(".pyi",),
)
