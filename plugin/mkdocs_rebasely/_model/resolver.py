"""The one place that says where a link leads."""

import posixpath
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .base import Base
from .body import Link
from .names import Names
from .notes import Note

_RIVALS_NAMED = 4
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".apng", ".bmp", ".ico")


@dataclass(frozen=True, slots=True)
class FileTarget:
    base: Base
    path: str
    is_folder: bool

    @property
    def is_image(self) -> bool:
        """Only these are copied into the site: a browser would run what is in an HTML file."""
        return not self.is_folder and self.path.lower().endswith(_IMAGE_SUFFIXES)


Target = Note | FileTarget | None


class Resolver:
    def __init__(self, bases: Iterable[Base]) -> None:
        bases = tuple(bases)
        self._names = {base.name: Names(base) for base in bases}
        self._by_file = {_file(base, note.path): note for base in bases for note in base.notes_with_index}

    def note(self, name: str, base: Base | None, scope: str = "") -> Note | None:
        """The note that `[[name]]` means in a base, or on one of the site's own pages."""
        name = unicodedata.normalize("NFC", name)
        if base and (note := self._names[base.name].note(name, scope)):
            return note
        base_name, _, local_name = name.partition("/")
        if base_name and base_name in self._names and (note := self._names[base_name].note(local_name)):
            return note
        if base is None:
            found = list(filter(None, (names.note(name) for names in self._names.values())))
            return found[0] if len(found) == 1 else None
        return self._by_file.get(_file(base, name)) if base.format != "rebasely" else None

    def rivals(self, name: str, base: Base | None) -> list[str]:
        """What to write instead of a name that several notes have: the first few of them."""
        name = unicodedata.normalize("NFC", name)
        prefix, _, local_name = name.partition("/")
        asked = [(base.name, name)] if base else [(each, name) for each in self._names]
        asked += [(prefix, local_name)] if prefix and prefix in self._names else []
        found = [
            f"{each}/{note.id}" if each and not (base and base.name == each) else note.id
            for each, local in asked
            for note in self._names[each].claimants(local)[:_RIVALS_NAMED]
        ]
        return found[:_RIVALS_NAMED] if len(found) > 1 else []

    def names(self, base: Base | None) -> list[str]:
        """All that a `[[link]]` there could say."""
        qualified = [
            f"{prefix}/{name}" for prefix, each in self._names.items() if prefix for name in each.all
        ]
        own = self._names.get(base.name if base else "")
        return [*qualified, *(own.all if own else ())]

    def target(self, link: Link, note: Note, base: Base) -> Target:
        if not link.target:
            return note
        if link.kind == "wiki":
            return self._wiki_target(link, note, base)
        paths = _paths(link, note, base)
        if link.kind == "image":
            return file_target(link, note, base)
        return self._note_at(paths, base) or file_target(link, note, base) or self._note_meant(paths, base)

    def _wiki_target(self, link: Link, note: Note, base: Base) -> Target:
        is_path = base.format != "rebasely" and link.target.startswith(("./", "../", "/"))
        named = None if is_path else self.note(link.target, base, note.scope)
        if named or base.format == "rebasely":
            return named
        if is_path or "/" in link.target:
            paths = _paths(link, note, base)
            if link.target.startswith("/") and base.notebook:
                paths.insert(0, base.notebook.folder + link.target)
            if found := self._note_at(paths, base) or self._note_meant(paths, base):
                return found
            if (file := file_target(link, note, base)) or is_path:
                return file
        path = self._names[base.name].attachment(link.target)
        return FileTarget(base, path, is_folder=False) if path else None

    def _note_at(self, paths: Iterable[str], base: Base) -> Note | None:
        return next(filter(None, (self._by_file.get(_file(base, path)) for path in paths)), None)

    def _note_meant(self, paths: Sequence[str], base: Base) -> Note | None:
        """Other formats' tools let a link leave out `.md`."""
        return None if base.format == "rebasely" else self._note_at((f"{each}.md" for each in paths), base)


def file_target(link: Link, note: Note, base: Base) -> FileTarget | None:
    for path in _paths(link, note, base):
        if path in base.files or base.files.is_folder(path):
            return FileTarget(base, base.files.from_root(base.files.from_top(path)), path not in base.files)
    return None


def _paths(link: Link, note: Note, base: Base) -> list[str]:
    if not link.target.startswith("/"):
        return [posixpath.join(posixpath.dirname(note.path), link.target)]
    # A forge starts such a link at the top of the repository; a root below it is the next guess.
    path = link.target.lstrip("/")
    return ["../" * base.files.prefix.count("/") + path, path]


def _file(base: Base, path: str) -> str:
    return posixpath.normpath(f"{base.root.as_posix()}/{path}")
