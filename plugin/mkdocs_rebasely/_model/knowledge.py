"""All the bases of a site, and how their notes relate."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from posixpath import normpath

from msgspec import Struct

from .base import Base
from .excerpts import Excerpt, Refusal
from .findings import Finding
from .nodes import Link
from .notes import Note, SitePage
from .plain_text import Phrase
from .resolver import Resolver, Target, wiki_text

Source = Note | SitePage


class Backlink(Struct, frozen=True):
    source: Source
    link: Link

    @property
    def sentence(self) -> Phrase:
        return self.source.body.sentences.get(self.link, ())


class Knowledge(Struct, frozen=True, eq=False, dict=True):
    root: Path
    """What the paths in a report are relative to."""
    bases: tuple[Base, ...]
    site_pages: tuple[SitePage, ...] = ()
    findings: tuple[Finding, ...] = ()
    """Those that belong to no base."""
    excerpts: Mapping[Link, Excerpt | Refusal] = {}
    """The code that each embed shows, and the lines of each symbol that a link names."""
    private_files: frozenset[str] = frozenset()
    """The absolute paths of the private notes, and of the symbolic links to them."""
    private_links: Mapping[Link, str] = {}
    """Once published, the text that stands for each link from one of the site's own pages to those."""
    checked: Base | None = None
    """The pages that are checked where they lie. Each is a note of type `page`, and none is published."""

    @property
    def with_checked(self) -> tuple[Base, ...]:
        """The bases, and that of the checked pages."""
        return (*self.bases, self.checked) if self.checked else self.bases

    @property
    def roots(self) -> tuple[Path, ...]:
        """The root, and that of each base."""
        return self.root, *(base.root for base in self.bases)

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(self.bases)

    @cached_property
    def base_of(self) -> Mapping[Note, Base]:
        return {note: base for base in self.with_checked for note in base.notes_with_index}

    @cached_property
    def _targets(self) -> Mapping[Source, Mapping[Link, Target]]:
        targets: dict[Source, Mapping[Link, Target]] = {}
        for note, base in self.base_of.items():
            find = self.resolver.checked_page_target if base is self.checked else self.resolver.target
            targets[note] = {link: find(link, note, base) for link in note.body.links}
        for page in self.site_pages:
            links = (link for link in page.own_links if link not in self.private_links)
            targets[page] = {link: self.resolver.site_page_target(link, page) for link in links}
        return targets

    def find(self, name: str) -> Note | None:
        """The note that a user means by an id, or by a path as reports give it."""
        by_path = (note for note, base in self.base_of.items() if base.reported_path(note.path) == name)
        checked_pages = self.checked.notes if self.checked else ()
        pages = (page for page in checked_pages if page.id == normpath(name))
        return next(pages, None) or self.resolver.note(name, None) or next(by_path, None)

    def targets(self, source: Source) -> Mapping[Link, Target]:
        """Where each of its links leads."""
        return self._targets[source]

    def plain(self, phrase: Phrase, source: Source) -> str:
        """A piece of its text, with each `[[link]]` as a reader sees it."""
        targets = self._targets[source]
        words = (part if isinstance(part, str) else wiki_text(part, targets.get(part)) for part in phrase)
        return "".join(words).strip()

    @cached_property
    def _summaries(self) -> dict[Note, str]:
        return {}

    def summary(self, note: Note) -> str:
        """The start of its first paragraph, as plain text."""
        if note not in self._summaries:
            self._summaries[note] = self.plain(note.body.summary, note)
        return self._summaries[note]

    def linked_notes(self, source: Source) -> Iterator[tuple[Link, Note]]:
        for link, target in self._targets[source].items():
            if isinstance(target, Note) and target is not source:
                yield link, target

    @cached_property
    def _backlinks(self) -> Mapping[Note, Sequence[Backlink]]:
        found: dict[Note, dict[Source, Backlink]] = defaultdict(dict)
        unpublished = set(self.checked.notes if self.checked else ())
        for source in (source for source in self._targets if source not in unpublished):
            for link, target in self.linked_notes(source):
                if source not in found[target]:
                    found[target][source] = Backlink(source, link)
        return {note: list(backlinks.values()) for note, backlinks in found.items()}

    def backlinks(self, note: Note) -> Sequence[Backlink]:
        """The first link to a note from each other note or page that links to it."""
        return self._backlinks.get(note, ())

    @cached_property
    def successors(self) -> Mapping[Note, Note]:
        named = ((note, base) for note, base in self.base_of.items() if note.superseded_by)
        found = ((note, self.resolver.note(note.superseded_by, base)) for note, base in named)
        return {note: successor for note, successor in found if successor}

    def original(self, note: Note) -> Note:
        """The record that a note translates, or else the note itself."""
        return (note.translation_of and self.resolver.note(note.translation_of, self.base_of[note])) or note

    @cached_property
    def translations(self) -> Mapping[Note, Sequence[Note]]:
        found = defaultdict(list)
        for note in self.base_of:
            if (original := self.original(note)) is not note:
                found[original].append(note)
        return dict(found)

    def all_successors(self, note: Note) -> list[Note]:
        """Several notes may replace one together. Its chain goes on through the first."""
        named = (self.resolver.note(successor, self.base_of[note]) for successor in note.other_successors)
        return list(filter(None, (self.successors.get(note), *named)))

    @cached_property
    def predecessors(self) -> Mapping[Note, Sequence[Note]]:
        found = defaultdict(list)
        for note in self.successors:
            for successor in self.all_successors(note):
                found[successor].append(note)
        return dict(found)

    @cached_property
    def chain_ends(self) -> Mapping[Note, Note]:
        """For each note with a successor, the last of its chain. A chain that loops has none."""
        ends: dict[Note, Note] = {}
        for end in self.predecessors.keys() - self.successors.keys():
            waiting = [end]
            while waiting:
                later = waiting.pop()
                earlier = [
                    predecessor
                    for predecessor in self.predecessors.get(later, ())
                    if self.successors[predecessor] is later
                ]
                ends |= dict.fromkeys(earlier, end)
                waiting += earlier
        return ends
