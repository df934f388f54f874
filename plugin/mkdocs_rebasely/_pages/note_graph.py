"""The notes as a graph: what the map of notes and each note's small map are drawn from."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, zip_longest

from msgspec import Struct

from .._model.knowledge import Knowledge
from .._model.notes import FOLDERS, Note

_HUES = 9


class NoteGraph(Struct, frozen=True, eq=False, dict=True):
    """The links between notes. An index is left out, since it links to every note."""

    knowledge: Knowledge

    @cached_property
    def outgoing(self) -> Mapping[Note, Mapping[Note, None]]:
        """For each note, the ordered set of its successor and the notes that it links to."""
        links: dict[Note, dict[Note, None]] = {
            note: {} for base in self.knowledge.bases for note in base.notes
        }
        for note, targets in links.items():
            linked = (target for _, target in self.knowledge.linked_notes(note))
            for target in (self.knowledge.successors.get(note), *linked):
                if target and target is not note and target in links:
                    targets[target] = None
        return links

    @cached_property
    def _incoming_only(self) -> Mapping[Note, Sequence[Note]]:
        sources: dict[Note, list[Note]] = {note: [] for note in self.outgoing}
        for note, targets in self.outgoing.items():
            for target in targets:
                if note not in self.outgoing[target]:
                    sources[target].append(note)
        return sources

    @cached_property
    def hues(self) -> Mapping[str, int]:
        """A colour's number for each type. The format's own types keep theirs on every site."""
        others = sorted({note.type for note in self.knowledge.base_of} - {*FOLDERS, "index"})
        return {type_: index % _HUES for index, type_ in enumerate([*FOLDERS, *others, "index"])}

    def degree(self, note: Note) -> int:
        return len(self.outgoing[note]) + len(self._incoming_only[note])

    def neighbours(self, note: Note, most: int) -> list[Note]:
        """Some notes that this one links to and some that link to it, taken in turn."""
        pairs = islice(zip_longest(self.outgoing[note], self._incoming_only[note]), most)
        return [neighbour for pair in pairs for neighbour in pair if neighbour][:most]

    def are_linked(self, one: Note, other: Note) -> bool:
        return other in self.outgoing[one] or one in self.outgoing[other]

    def numbered_links(self, notes: Sequence[Note]) -> list[str]:
        """For each of the notes, the positions of those among them that it links to."""
        positions = {note: str(position) for position, note in enumerate(notes)}
        return [
            " ".join(positions[target] for target in self.outgoing[note] if target in positions)
            for note in notes
        ]
