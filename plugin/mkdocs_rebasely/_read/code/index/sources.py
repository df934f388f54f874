"""Reads source files, and parses each again only when its content changes."""

from collections.abc import Collection
from functools import partial
from hashlib import blake2b

from ...._repo.cache import BuildCache
from ...._repo.text import KIB, MIB, decode
from ...._repo.tree import Tree
from ..files.paths import extension
from ..languages import OTHER_LANGUAGES, is_code, is_declaration, language_of
from ..languages.language import Language, Read, Scan, UnscannableError, Use

MAX_MIB = 6


class Sources:
    """The text and the scan of each source file."""

    def __init__(self, tree: Tree, cache: BuildCache) -> None:
        self._tree, self._cache = tree, cache
        self._scans: dict[str, Scan] = {}
        self._texts: dict[str, str] = {}
        self._modules: dict[str, Collection[str] | None] = {}
        self.refused: dict[str, str] = {}
        """The code that could not be scanned, each file with the reason."""

    def text(self, path: str) -> str:
        """The text of a source file. It is empty for any other file, and for one that is refused."""
        if path not in self._texts:
            try:
                self._texts[path] = self._read(path) if is_code(path) or is_declaration(path) else ""
            except UnscannableError as error:
                self._texts[path], self.refused[path] = "", str(error)
        return self._texts[path]

    def scan(self, path: str) -> Scan:
        """What a file imports, exports and reads: nothing if it is not code, or is refused."""
        if path not in self._scans:
            text, suffix, language = self.text(path), extension(path), language_of(path)
            scan: Scan | str = Scan()
            if text and language:
                scan = self._cache.get(
                    (language, suffix, _digest(text)), partial(_scan, language, text, suffix)
                )
            if isinstance(scan, str):
                self._texts[path], self.refused[path], scan = "", scan, Scan()
            elif is_declaration(path):
                scan = Scan(tuple(imported._replace(use=Use.TYPES) for imported in scan.imports))
            self._scans[path] = scan
        return self._scans[path]

    def is_readable(self, path: str) -> bool:
        """Whether a file is code that has not been refused. This does not parse it."""
        return is_code(path) and (bool(self.text(path)) or path not in self.refused)

    def possible_modules(self, path: str) -> Collection[str] | None:
        """All the modules that a file could need, or None if only parsing it can tell."""
        if path not in self._modules:
            language = language_of(path)
            self._modules[path] = (
                language.possible_modules(self.text(path), extension(path)) if language else ()
            )
        return self._modules[path]

    def possible_reads(self, path: str, bindings: list[str]) -> tuple[Read, ...]:
        """Where a scanned file may read one of the bindings, on something not known as the environment."""
        text, suffix, language = self.text(path), extension(path), language_of(path)
        names = tuple(name for name in bindings if name in text)
        if not names or not (find := language and language.possible_reads):
            return ()
        return self._cache.get((find, suffix, _digest(text), names), lambda: find(text, suffix, names))

    def _read(self, path: str) -> str:
        if not language_of(path):
            raise UnscannableError(f"is written in {OTHER_LANGUAGES.get(extension(path))}")
        try:
            content = self._tree.read(path, MAX_MIB * MIB + 1)
        except OSError as error:
            raise UnscannableError(f"can't be opened ({error.strerror})") from error
        if len(content) > MAX_MIB * MIB:
            raise UnscannableError(f"is larger than {MAX_MIB} MiB")
        # A stray byte in a comment or a string changes no import.
        text = decode(content, errors="replace")
        if "\0" in text[:KIB]:
            raise UnscannableError("is not text")
        return text.replace("\0", " ")


def _digest(text: str) -> bytes:
    return blake2b(text.encode()).digest()


def _scan(language: Language, text: str, suffix: str) -> Scan | str:
    try:
        return language.scan(text, suffix)
    except UnscannableError as error:
        return str(error)
