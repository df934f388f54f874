"""Reads source files, and scans each again only when its content changes."""

from collections.abc import Iterable
from hashlib import blake2b

from ...cache import BuildCache
from ...problems import UnreadableError
from ...text import KIB, MIB, decode
from ...tree import Tree
from ..languages import GRAMMARS, OTHER_LANGUAGES, extension, is_installed, is_readable_code
from .clues import mentioned
from .python import scan_python
from .scan import Read, Scan, UnscannableError

# Python's syntax trees take far more memory than tree-sitter's.
MAX_SCRIPT, MAX_PYTHON = 6 * MIB, 1 * MIB


class Sources:
    def __init__(self, tree: Tree, cache: BuildCache) -> None:
        self._tree, self._cache = tree, cache
        self._scans: dict[str, Scan | None] = {}
        self.refused: dict[str, str] = {}
        """Of the code that was asked for, what could not be read, and why."""

    def text(self, path: str) -> str:
        """Empty for a file that is no code that we read."""
        try:
            return self._text(path)
        except UnscannableError as error:
            self.refused[path] = str(error)
            return ""

    def scan(self, path: str) -> Scan | None:
        if path not in self._scans:
            self._scans[path] = None
            if text := self.text(path):
                key = ("scan", suffix := extension(path), blake2b(text.encode()).digest())
                result = self._cache.get(key, lambda: _scan(text, suffix))
                if isinstance(result, Scan):
                    self._scans[path] = result
                else:
                    self.refused[path] = result
        return self._scans[path]

    def lookalikes(self, path: str, names: Iterable[str]) -> list[Read]:
        """Where a script uses one of the names as it would a binding, though on nothing that we know."""
        grammar, text = GRAMMARS.get(extension(path)), self.text(path)
        if not grammar or not (present := mentioned(text, names)) or not self.scan(path):
            return []
        from .environment import find_lookalikes
        from .syntax import Script

        return list(find_lookalikes(Script(text, grammar), present))

    def _text(self, path: str) -> str:
        suffix = extension(path)
        if suffix in OTHER_LANGUAGES and not is_installed(path):
            raise UnscannableError(f"is written in {OTHER_LANGUAGES[suffix]}")
        if not is_readable_code(path):
            return ""
        limit = MAX_PYTHON if suffix == "py" else MAX_SCRIPT
        try:
            content = self._tree.read(path, limit + 1)
        except OSError as error:
            raise UnscannableError(f"can't be opened ({error.strerror})") from error
        if len(content) > limit:
            raise UnscannableError(f"is larger than {limit // MIB} MiB")
        try:
            return decode(content)
        except UnreadableError as error:
            if b"\0" in content[:KIB]:
                raise UnscannableError("is not text") from error
            # A stray byte in a comment or a string changes no import.
            return decode(content.decode(errors="replace").replace("\0", " ").encode())


def _scan(text: str, suffix: str) -> Scan | str:
    """Or why it can't be scanned."""
    try:
        if suffix == "py":
            return scan_python(text)
        # Imported late, so that a base with no scripts does not load tree-sitter.
        from .markup import scan_markup
        from .scripts import scan_script

        return scan_script(text, GRAMMARS[suffix]) if suffix in GRAMMARS else scan_markup(text, suffix)
    except UnscannableError as error:
        return str(error)
