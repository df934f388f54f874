"""Reads source files, and parses each again only when its content changes."""

from hashlib import blake2b

from ..cache import BuildCache
from ..text import KIB, MIB, decode
from ..tree import Tree
from .language import Language, Read, Scan, UnscannableError
from .languages import OTHER_LANGUAGES, is_code, language_of
from .paths import extension

_UNSCANNED = Scan()


class Sources:
    def __init__(self, tree: Tree, cache: BuildCache) -> None:
        self._tree, self._cache = tree, cache
        self._scans: dict[str, Scan] = {}
        self.texts: dict[str, str] = {}
        """The text of each file that was read."""
        self.refused: dict[str, str] = {}
        """The code that could not be scanned, each file with the reason."""

    def scan(self, path: str) -> Scan:
        """What a file imports, exports and reads: nothing if it is not code, or is refused."""
        if path not in self._scans:
            result = self._read_and_scan(path) if is_code(path) else None
            self._scans[path] = result if isinstance(result, Scan) else _UNSCANNED
            if isinstance(result, str):
                self.refused[path] = result
        return self._scans[path]

    def is_scanned(self, path: str) -> bool:
        return self.scan(path) is not _UNSCANNED

    def possible_reads(self, path: str, bindings: list[str]) -> tuple[Read, ...]:
        """Where a scanned file may read one of the bindings, on something not known as the environment."""
        text, suffix, language = self.texts[path], extension(path), language_of(path)
        names = tuple(name for name in bindings if name in text)
        if not names or not (find := language and language.possible_reads):
            return ()
        return self._cache.get((find, suffix, _digest(text), names), lambda: find(text, suffix, names))

    def _read_and_scan(self, path: str) -> Scan | str:
        """The file's scan, or the reason that there is none."""
        suffix = extension(path)
        if not (language := language_of(path)):
            return f"is written in {OTHER_LANGUAGES[suffix]}"
        try:
            content = self._tree.read(path, language.max_mib * MIB + 1)
        except OSError as error:
            return f"can't be opened ({error.strerror})"
        if len(content) > language.max_mib * MIB:
            return f"is larger than {language.max_mib} MiB"
        # A stray byte in a comment or a string changes no import.
        text = decode(content, errors="replace")
        if "\0" in text[:KIB]:
            return "is not text"
        self.texts[path] = text = text.replace("\0", " ")
        return self._cache.get((language, suffix, _digest(text)), lambda: _scan(language, text, suffix))


def _digest(text: str) -> bytes:
    return blake2b(text.encode()).digest()


def _scan(language: Language, text: str, suffix: str) -> Scan | str:
    try:
        return language.scan(text, suffix)
    except UnscannableError as error:
        return str(error)
