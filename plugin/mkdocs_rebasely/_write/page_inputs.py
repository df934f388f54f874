"""What each note's page is made from. Where that is equal in two builds, so is the page."""

from dataclasses import fields
from functools import cached_property
from operator import attrgetter

from .._model.base import Base
from .._model.body import Link
from .._model.knowledge import Source
from .._model.notes import Note, SitePage
from .._model.resolver import FileTarget
from .._pages.addresses import UrlStyle
from .._pages.outline import PageEntry
from .._pages.site import Site
from .links import PageLinks

# A body compares by identity, which holds for as long as its file is unchanged.
_values = attrgetter(*(field.name for field in fields(Note)))


class PageInputs:
    def __init__(self, site: Site) -> None:
        self._site, self._knowledge = site, site.knowledge

    def shared(self) -> object:
        """What any page may show."""
        forges = [(forge.url, forge.branch) for forge in self._site.forges.values()]
        return forges, {note.type for note in self._knowledge.base_of}

    def of_note(self, page: PageEntry, note: Note, base: Base) -> object:
        knowledge, addresses = self._knowledge, self._site.outline.addresses
        component = base.components.get(note.component)
        in_chain = note in knowledge.successors or note in knowledge.predecessors
        return (
            self._faces[note],
            base.freshness(note),
            base.history.last_edits.get(note.path),
            self._site.problems_on(page),
            addresses[component] if component else None,
            [(found[:1], found[-1:]) for found in map(base.files.matching, note.describes)],
            [self._face(target) for target in knowledge.targets(note).values()],
            [
                (self._face(each.source), [self._linked(each.source, part) for part in each.sentence])
                for each in knowledge.backlinks(note)
            ],
            self._chains[knowledge.chain_ends.get(note, note)] if in_chain else None,
        )

    def _linked(self, source: Source, part: str | Link) -> object:
        return None if isinstance(part, str) else self._face(self._knowledge.targets(source).get(part))

    def _face(self, thing: Source | FileTarget | None) -> object:
        if isinstance(thing, FileTarget):
            return thing.path, thing.is_folder
        if isinstance(thing, SitePage):
            return thing, self._site.outline.addresses[thing]
        return self._faces[thing] if thing else None

    @cached_property
    def _faces(self) -> dict[Note, object]:
        """All that another page can show of a note."""
        addresses, here = self._site.outline.addresses, PageLinks(self._site, UrlStyle.DIRECTORY, "")
        return {
            note: (_values(note), addresses[note], base.state(note), here.summary(note))
            for note, base in self._knowledge.base_of.items()
        }

    @cached_property
    def _chains(self) -> dict[Note, list[object]]:
        """The members of each chain, by its end. The notes that lead into any loop count as one chain."""
        knowledge = self._knowledge
        chains: dict[Note, list[object]] = {}
        looping: list[object] = []
        for note, successor in knowledge.successors.items():
            end = knowledge.chain_ends.get(note)
            chain = chains.setdefault(end, []) if end else chains.setdefault(note, looping)
            chain += self._faces[note], self._faces[successor]
        return chains
