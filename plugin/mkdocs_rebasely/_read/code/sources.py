"""Scans each source file once, and again only when its content changes."""

from hashlib import blake2b

from ..memo import Memo
from ..problems import UnreadableError
from ..text import KIB, MIB, decode
from ..tree import Tree
from .languages import GRAMMARS, OTHER_LANGUAGES, extension, is_installed, is_readable_code, is_test
from .python import scan_python
from .scan import Scan, UnscannableError

# Python's syntax trees take far more memory than tree-sitter's.
MAX_SCRIPT, MAX_PYTHON = 6 * MIB, 1 * MIB


class Sources:
    def __init__(self, tree: Tree, memo: Memo) -> None:
        self._tree, self._memo = tree, memo
        self._results: dict[str, Scan | str] = {}

    def scan(self, path: str) -> Scan | None:
        result = self._result(path)
        return result if isinstance(result, Scan) else None

    def why_unscanned(self, path: str) -> str:
        """Empty for a file that was scanned, and for one that is no code or only a test."""
        result = self._result(path)
        return result if isinstance(result, str) and result and not is_test(path) else ""

    def _result(self, path: str) -> Scan | str:
        if path not in self._results:
            self._results[path] = self._read(path)
        return self._results[path]

    def _read(self, path: str) -> Scan | str:
        suffix = extension(path)
        if suffix in OTHER_LANGUAGES and not is_installed(path):
            return f"is written in {OTHER_LANGUAGES[suffix]}"
        if not is_readable_code(path):
            return ""
        limit = MAX_PYTHON if suffix == "py" else MAX_SCRIPT
        try:
            content = self._tree.read(path, limit + 1)
        except OSError as error:
            return f"can't be opened ({error.strerror})"
        if len(content) > limit:
            return f"is larger than {limit // MIB} MiB"
        return self._memo.get(("scan", suffix, blake2b(content).digest()), lambda: _scan(content, suffix))


def _scan(content: bytes, suffix: str) -> Scan | str:
    try:
        text = _text(content)
        if suffix == "py":
            return scan_python(text)
        # Imported late, so that a base with no scripts does not load tree-sitter.
        from .markup import scan_markup
        from .scripts import scan_script

        return scan_script(text, GRAMMARS[suffix]) if suffix in GRAMMARS else scan_markup(text, suffix)
    except UnscannableError as error:
        return str(error)


def _text(content: bytes) -> str:
    try:
        return decode(content)
    except UnreadableError as error:
        if b"\0" in content[:KIB]:
            raise UnscannableError("is not text") from error
        # A stray byte in a comment or a string changes no import.
        return decode(content.decode(errors="replace").replace("\0", " ").encode())
