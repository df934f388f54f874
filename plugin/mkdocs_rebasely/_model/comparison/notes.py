"""Tells what became of each note."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping

from ..base import Base
from ..changes import NoteChange, StatusChange, UntouchedConcept
from ..files import FileSet
from ..notes import Note
from .normalized_text import normalized_text

# None of these holds the base's folder, so a move from .duragit to .rebasely changes nothing.
_IDENTITIES: tuple[Callable[[Note], str], ...] = (
    lambda note: f"{note.route}\n{note.id}",
    lambda note: note.id,
    lambda note: normalized_text(note, keeps_status_in_text=True).text,
)


def pair_notes(
    old: Base, new: Base, old_texts: Mapping[str, str], new_texts: Mapping[str, str]
) -> Iterator[NoteChange]:
    """Pairs each note with its earlier self, whether or not it has changed."""
    origins: dict[Note, Note] = {}
    unpaired = dict.fromkeys(old.notes_with_index)
    for identity in _IDENTITIES:
        if not unpaired:
            break
        waiting: dict[str, deque[Note]] = defaultdict(deque)
        for note in unpaired:
            waiting[identity(note)].append(note)
        for note in new.notes_with_index:
            if note not in origins and (key := identity(note)) and waiting[key]:
                origins[note] = waiting[key].popleft()
                del unpaired[origins[note]]
    for note in new.notes_with_index:
        origin, text = origins.get(note), new_texts[note.path]
        is_edited = origin is not None and old_texts[origin.path] != text
        yield NoteChange(origin, note, is_edited, bool(origin and _is_status_only(origin, note, new)))
    yield from (NoteChange(note, None) for note in unpaired)


def _is_status_only(old: Note, new: Note, base: Base) -> bool:
    """Whether a decision changed in nothing but its status."""

    def rest(note: Note) -> object:
        text = normalized_text(note, keeps_status_in_text=base.format.has_status_in_text)
        links = [link.written_target for link in text.links]
        patterns = [pattern.text for pattern in note.describes]
        return note.route, note.owners, note.component, patterns, text.text, links

    return _has_new_status(old, new) and rest(old) == rest(new)


def _has_new_status(old: Note, new: Note) -> bool:
    is_known = old.type == new.type == "decision" and not (old.is_damaged or new.is_damaged)
    return is_known and not new.is_superseded_from_outside and old.effective_status != new.effective_status


def status_changes(pairs: Iterable[NoteChange]) -> Iterator[StatusChange]:
    """The decisions whose status changed. In some formats an edit of the successor is enough for that."""
    for pair in pairs:
        if pair.old and pair.new and _has_new_status(pair.old, pair.new):
            yield StatusChange(pair.new, pair.old.effective_status)


def untouched_concepts(
    old: Base, new: Base, pairs: Iterable[NoteChange], changed: FileSet
) -> Iterator[UntouchedConcept]:
    """The notes that stayed as they were while code that they describe changed."""
    written = {pair.new for pair in pairs if pair.presence or pair.is_edited}
    note_paths = {note.path for base in (old, new) for note in base.notes_with_index}
    for note in new.notes:
        paths = () if note in written else changed.select(note.describes)
        if code := tuple(path for path in paths if path not in note_paths):
            yield UntouchedConcept(note, code)
