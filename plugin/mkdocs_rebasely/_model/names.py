"""The names by which links can refer to the notes of one base."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

from .base import Base
from .notes import Note

_SUFFIX = re.compile(r"\.(?:md|markdown)$", re.IGNORECASE)


class Names:
    """Looks up a base's notes by id or alias. Unless links are exact, letter case and `.md` don't matter."""

    def __init__(self, base: Base) -> None:
        self._base, self._is_exact = base, base.format.has_exact_links
        self._ids = {note.id: note for note in reversed(base.notes_with_index)}

    @cached_property
    def _claims(self) -> dict[tuple[str | None, str], list[Note]]:
        """The notes by scope and name. The scope None has those of every scope."""
        claims: dict[tuple[str | None, str], list[Note]] = defaultdict(list)
        for note in self._base.notes_with_index:
            for name in {self._fold(written) for written in (note.id, *note.aliases)}:
                claims[note.scope, name].append(note)
                claims[None, name].append(note)
        for (scope, name), notes in claims.items():
            if len(notes) > 1 and not self._is_exact:
                # A file's name wins over another note's alias.
                by_file = [note for note in notes if f"/{self._fold(note.id)}".endswith(f"/{name}")]
                claims[scope, name] = by_file or notes
        return claims

    @cached_property
    def all(self) -> list[str]:
        aliases = (alias for note in self._base.notes_with_index for alias in note.aliases)
        return [*(alias for alias in aliases if len(self.claimants(alias)) == 1), *self._ids]

    def note(self, name: str, scope: str = "") -> Note | None:
        """The one note that a name means. One in the same scope comes first, then an id, then an alias."""
        by_id = self.by_id(name)
        if by_id and by_id.scope == scope:
            return by_id
        found = self._claims.get((scope, self._fold(name))) or (() if by_id else self.claimants(name))
        return found[0] if len(found) == 1 else by_id

    def by_id(self, name: str) -> Note | None:
        return self._ids.get(name) or (None if self._is_exact else self._ids.get(_SUFFIX.sub("", name)))

    def claimants(self, name: str) -> Sequence[Note]:
        return self._claims.get((None, self._fold(name)), ())

    def nearest(self, name: str, source: Note) -> Note | None:
        """Of several notes with a name, the one that is nearer to a note than the others are, or is it."""
        by_path = {note.path: note for note in self.claimants(name)}
        return by_path.get(_nearest(by_path, source.path)) if len(self.claimants(name)) > 1 else None

    def attachment(self, name: str, source: Note) -> str:
        """The path of the nearest file among the notes that has this name and is no note, if any."""
        named = self._attachments.get(self._fold(posixpath.basename(name)), [])
        fitting = [
            candidate for candidate in named if f"/{self._fold(candidate)}".endswith(f"/{self._fold(name)}")
        ]
        return "" if self.claimants(name) else _nearest(fitting, source.path)

    @cached_property
    def _attachments(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        if self._base.notebook:
            for path in self._base.files.below(self._base.notebook.folder):
                found[self._fold(posixpath.basename(path))].append(path)
        return found

    def _fold(self, name: str) -> str:
        return name if self._is_exact else _SUFFIX.sub("", unicodedata.normalize("NFC", name)).casefold()


def _nearest(paths: Collection[str], start: str) -> str:
    """The path that shares the most folders with another and has the fewest of its own, unless two tie."""

    def distance(path: str) -> tuple[int, int]:
        shared = posixpath.commonpath([posixpath.dirname(f"/{location}") for location in (path, start)])
        return -len(shared), path.count("/") if shared != "/" else 0

    first, second, *_ = [*sorted(paths, key=distance), "", ""]
    return "" if second and distance(first) == distance(second) else first
