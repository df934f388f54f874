"""Searches the present code for a name. It reads the files itself, so no setting of git matters."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache

from ...._model.notes import Note
from ...._repo.text import MIB, decode
from ...._repo.tree import WorkTree
from ...code.files.comments import without_comments
from ..described import TextOf
from ..log import Log, Version

MAX_BYTES = 8 * MIB

# Prose may speak of a name long after the code has dropped it, and so may the notes' own folders.
_NOT_CODE = re.compile(
    r"\.(?:md|markdown|mdx|rst|adoc|canvas)$|(?:^|/)\.(?:rebasely|rebasely-reviews|duragit|obsidian)/"
    r"|(?:^|/)(?:changelog|changes|news|readme)(?:\.txt)?$",
    re.IGNORECASE,
)
_WORD_CHARACTER = re.compile(r"[\w$]")
_BUILD_OUTPUT = re.compile(r"(?:^|/)(?:_?site|public|dist|_?build|out|target|coverage)/")
_MARKS_OF_OUR_OUTPUT = ("rebasely.json", ".rebasely-export.json")


class PresentCode:
    """Searches the code as it is now for names. Paths are from the top of the repository."""

    def __init__(self, tree: WorkTree, log: Log, versions: Mapping[str, Version], text_of: TextOf) -> None:
        """`versions` has the committed version of each note whose text is committed."""
        self.tree, self._log, self._versions, self._text_of = tree, log, versions, text_of
        self.former = log.files.seen_from(tree.files.prefix)
        """Every file that there has ever been."""
        self._code = lru_cache(4096)(self._read_code)
        self._text = lru_cache(4096)(self._read)
        self.has_anywhere = cache(self._has_anywhere)

    def has(self, name: str, paths: Iterable[str]) -> bool:
        """Whether any of some files has a name outside its comments."""
        return any(has_word(self._code(path), name) for path in paths if name in (self._text(path) or ""))

    def has_path(self, ending: str) -> bool:
        return any(
            f"/{path}".endswith(f"/{ending}") for path in (*self.tree.files.repository_paths, *self._absent)
        )

    def note_text(self, note: Note) -> str | None:
        return self._read(self.tree.files.from_top(note.path), is_note=True)

    def committed_path(self, note: Note) -> str:
        return self.committed_version(note).path

    def committed_version(self, note: Note) -> Version:
        path = self.tree.files.from_top(note.path)
        return self._versions.get(note.path) or Version(path, self._log.blobs.get(path, ""))

    def _has_anywhere(self, name: str) -> bool:
        """Whether any code has a name. It is also true if some code can't be searched."""
        nested = self.tree.repository.nested
        if any(f"{path}/" not in nested for path in self._log.submodules):
            return True
        return self.has(name, self._paths) or any(self._text(path) is None for path in self._absent)

    @cached_property
    def _paths(self) -> list[str]:
        """The files that may hold code. What was built from code or notes may keep old names."""
        listed = self.tree.files.repository_paths
        marks = (path for path in listed if posixpath.basename(path) in _MARKS_OF_OUR_OUTPUT and "/" in path)
        outputs = tuple(f"{posixpath.dirname(path)}/" for path in marks)
        committed = self._log.committed_blobs
        return sorted(
            path
            for path in (*listed, *self._absent)
            if not path.startswith(outputs) and (path in committed or not _BUILD_OUTPUT.search(path))
        )

    @cached_property
    def _absent(self) -> set[str]:
        """The committed files that are not on disk, as in a sparse checkout."""
        return self._log.blobs.keys() - self.tree.files.repository_paths - set(self._log.submodules)

    def _read(self, path: str, *, is_note: bool = False) -> str | None:
        """A file's text, which is empty if it holds no code. None if it can't be read."""
        if _NOT_CODE.search(path) and not is_note:
            return ""
        if path not in self.tree.files.repository_paths:
            return self._text_of(Version(path, self._log.blobs[path])) if path in self._absent else ""
        try:
            text = decode(self.tree.read(self.tree.files.from_root(path), MAX_BYTES), errors="replace")
        except OSError:
            return None
        return "" if "\0" in text else text

    def _read_code(self, path: str) -> str:
        return without_comments(path, self._text(path) or "")


def find_word(text: str, name: str, start: int = 0) -> int:
    """Where a name first stands whole, or -1. Compiling a pattern for each name would take far longer."""
    while (start := text.find(name, start)) >= 0:
        end = start + len(name)
        if not _WORD_CHARACTER.search(text[start - 1 : start] + text[end : end + 1]):
            return start
        start += 1
    return -1


def has_word(text: str, name: str) -> bool:
    return find_word(text, name) >= 0


def in_code(path: str, text: str, name: str) -> bool:
    """Whether a version of a file has a name outside its comments."""
    return name in text and not _NOT_CODE.search(path) and has_word(without_comments(path, text), name)
