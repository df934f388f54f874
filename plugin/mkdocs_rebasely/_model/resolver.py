"""The one place that says where a link leads."""

import posixpath
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .base import Base
from .body import Link
from .notes import Note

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
        self._names = {base.name: _names(base) for base in bases}
        self._by_file = {_file(base, note.path): note for base in bases for note in base.notes_with_index}

    def note(self, name: str, base: Base | None) -> Note | None:
        """The note that `[[name]]` means in a base, or on one of the site's own pages."""
        name = unicodedata.normalize("NFC", name)
        if base and name in self._names[base.name]:
            return self._names[base.name][name]
        base_name, _, local_name = name.partition("/")
        if base_name and local_name in self._names.get(base_name, ()):
            return self._names[base_name][local_name]
        if base is None:
            found = [names[name] for names in self._names.values() if name in names]
            return found[0] if len(found) == 1 else None
        return None

    def names(self, base: Base | None) -> list[str]:
        """All that a `[[link]]` there could say."""
        qualified = [f"{prefix}/{name}" for prefix, names in self._names.items() if prefix for name in names]
        return [*qualified, *self._names.get(base.name if base else "", ())]

    def target(self, link: Link, note: Note, base: Base) -> Target:
        if not link.target:
            return note
        if link.kind == "wiki":
            return self.note(link.target, base)
        if link.kind == "link":
            for path in _paths(link, note, base):
                if other := self._by_file.get(_file(base, path)):
                    return other
        return file_target(link, note, base)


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


def _names(base: Base) -> dict[str, Note]:
    notes = base.notes_with_index
    claims = Counter(alias for note in notes for alias in set(note.aliases))
    aliases = {alias: note for note in notes for alias in note.aliases if claims[alias] == 1}
    return aliases | {note.id: note for note in reversed(notes)}


def _file(base: Base, path: str) -> str:
    return posixpath.normpath(f"{base.root.as_posix()}/{path}")
