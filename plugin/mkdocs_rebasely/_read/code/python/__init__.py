"""Python."""

from ..language import Language
from .resolver import PythonResolver, is_test
from .scanner import scan_python

PYTHON = Language(
    names=("Python",),
    suffixes=("py",),
    scan=lambda text, _suffix: scan_python(text),
    resolver=PythonResolver,
    is_test=is_test,
    manifest="pyproject.toml",
    max_mib=1,  # Python's syntax trees take far more memory than tree-sitter's.
    declaration_suffixes=(".pyi",),
)
