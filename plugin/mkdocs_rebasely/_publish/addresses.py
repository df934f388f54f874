"""The addresses that are not in the site only because their notes are private."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from .._model.knowledge import Knowledge
from .._model.notes import Note, SitePage
from .._model.slugs import slug

_ENDING = re.compile(r"(?:/index)?\.(?:md|html)$")


class PrivateAddresses:
    """The addresses of the private notes, and of the lists that would hold only private notes."""

    def __init__(self, knowledge: Knowledge, prefix: str) -> None:
        self._knowledge, self._prefix = knowledge, prefix

    def __contains__(self, address: str) -> bool:
        """Whether an address is private, be it written as a Markdown file, a folder or an HTML file."""
        return _stem(address) in self._stems

    def has_link(self, target: str, page: SitePage) -> bool:
        """Whether a link leads to one of them, from a page's file or from its address."""
        starts = [""] if target.startswith("/") else [posixpath.dirname(page.uri), _stem(page.uri)]
        return any(posixpath.join(start, target.lstrip("/")) in self for start in starts)

    def files(self) -> set[str]:
        """The Markdown files that an export would have for the notes that are known to be private."""
        notes = (note for note in self._notes() if note.privacy == "private")
        return {f"{stem}.md" for stem in self._note_stems(notes)}

    @cached_property
    def _stems(self) -> set[str]:
        private = set(self._note_stems(note for note in self._notes() if note.is_private))
        public = {
            *self._note_stems(note for note in self._notes() if not note.is_private),
            *(self._folder(base.name) for base in self._knowledge.bases),
            *(_stem(page.uri) for page in self._knowledge.site_pages),
        }
        return _with_folders(private) - _with_folders(public)

    def _notes(self) -> Iterator[Note]:
        return (note for base in self._knowledge.bases for note in base.notes)

    def _note_stems(self, notes: Iterable[Note]) -> Iterator[str]:
        for note in notes:
            folder = self._folder(self._knowledge.base_of[note].name)
            yield "/".join((folder, *map(slug, note.route.split("/"))))

    def _folder(self, base_name: str) -> str:
        return posixpath.join(self._prefix, base_name, "kb")


def _stem(address: str) -> str:
    return _ENDING.sub("", posixpath.normpath(address))


def _with_folders(stems: set[str]) -> set[str]:
    return stems | {stem[: slash.start()] for stem in stems for slash in re.finditer("/", stem)}
