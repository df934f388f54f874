"""The names by which links can refer to the notes of one base."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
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
            for name in {self._fold(each) for each in (note.id, *note.aliases)}:
                claims[note.scope, name].append(note)
                claims[None, name].append(note)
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

    def attachment(self, name: str) -> str:
        """The path of the one file beside the notes that has this name and is no note, if there is one."""
        found = self._attachments.get(self._fold(posixpath.basename(name)), [])
        is_meant = len(found) == 1 and f"/{self._fold(found[0])}".endswith(f"/{self._fold(name)}")
        return found[0] if is_meant and not self.claimants(name) else ""

    @cached_property
    def _attachments(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._base.files.below(self._base.notebook.folder) if self._base.notebook else ():
            found[self._fold(posixpath.basename(path))].append(path)
        return found

    def _fold(self, name: str) -> str:
        return name if self._is_exact else _SUFFIX.sub("", name).casefold()
