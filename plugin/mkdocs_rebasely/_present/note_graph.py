"""The notes as a graph: what the map of notes and each note's small map are drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, zip_longest

from .._model.knowledge import Knowledge
from .._model.notes import FOLDERS, Note

_HUES = 9
# Places round the note, clockwise from the top, spread so that two lines of label fit at each.
# Across is a percentage of the width; down is in pixels.
_PLACES = ((50, -78), (81, -48), (83, 6), (81, 48), (50, 78), (19, 48), (17, 6), (19, -48))
_PLACES_BY_COUNT = ("", "2", "62", "035", "7135", "02356", "013457", "0123567", "01234567")
_LABEL_ROOM, _MARGIN = 40, 16


@dataclass(frozen=True, slots=True)
class Neighbour:
    note: Note
    x: int
    y: int
    is_below: bool
    """Its label goes under it."""


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    neighbours: Sequence[Neighbour]
    total: int
    """How many there are, shown or not."""
    height: int
    centre: int
    spokes: str
    """An SVG path from the note to each neighbour."""
    chords: str
    """An SVG path for the links among the neighbours."""


@dataclass(frozen=True, eq=False)
class NoteGraph:
    """An index links to everything, which says nothing, so it is left out."""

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
        found: dict[Note, list[Note]] = {note: [] for note in self.outgoing}
        for note, targets in self.outgoing.items():
            for target in targets:
                if note not in self.outgoing[target]:
                    found[target].append(note)
        return found

    @cached_property
    def hues(self) -> Mapping[str, int]:
        """A colour's number for each type. The format's own types keep theirs on every site."""
        others = sorted({note.type for note in self.knowledge.base_of} - {*FOLDERS, "index"})
        return {type_: index % _HUES for index, type_ in enumerate([*FOLDERS, *others, "index"])}

    def around(self, note: Note) -> Neighbourhood | None:
        outgoing, incoming = self.outgoing[note], self._incoming_only[note]
        in_turn = (each for pair in zip_longest(outgoing, incoming[: len(_PLACES)]) for each in pair if each)
        shown = list(in_turn)[: len(_PLACES)]
        if not shown:
            return None
        places = [_PLACES[int(digit)] for digit in _PLACES_BY_COUNT[len(shown)]]
        centre = _LABEL_ROOM - min(y for _, y in places)
        lowest = max(y for _, y in places)
        neighbours = [
            Neighbour(each, x, centre + y, is_below=y > _MARGIN)
            for each, (x, y) in zip(shown, places, strict=True)
        ]
        return Neighbourhood(
            neighbours,
            total=len(outgoing) + len(incoming),
            height=centre + lowest + (_LABEL_ROOM if lowest > _MARGIN else _MARGIN),
            centre=centre,
            spokes="".join(f"M50 {centre} {each.x} {each.y}" for each in neighbours),
            chords="".join(
                f"M{a.x} {a.y} {b.x} {b.y}"
                for a, b in combinations(neighbours, 2)
                if b.note in self.outgoing[a.note] or a.note in self.outgoing[b.note]
            ),
        )

    def numbered_links(self, notes: Sequence[Note]) -> list[str]:
        """For each of the notes, the positions of those among them that it links to."""
        positions = {note: str(position) for position, note in enumerate(notes)}
        return [
            " ".join(positions[target] for target in self.outgoing[note] if target in positions)
            for note in notes
        ]
