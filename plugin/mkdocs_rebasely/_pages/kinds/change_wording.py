"""The words for a change, shared by the page `changes/`, the terminal and a pull request comment."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial

from msgspec import Struct

from ..._model.architecture import Step
from ..._model.base import Base
from ..._model.changes import Changes, FieldEdit, NoteChange, StatusChange, StepChange, UntouchedConcept
from ..._model.findings import Finding
from ..._model.nodes import Code
from ..._model.notes import Note
from ..diagrams import Diagram
from ..diagrams.changes import changed_map
from ..elements import Badge, ComponentKind, NoteLink, PageLink, Piece
from .pieces import MAP_LACKS

NO_CHANGE = "No change to the notes, the map or the flows, nor to code that a concept describes."


class Name(Struct, frozen=True):
    """An id, a name or a path of the user's. Each output quotes it in its own way."""

    text: str
    on_page: Piece | None = None
    """What a page shows in its place, such as a link."""


class Phrase(Name, frozen=True):
    """A title, a label or another value of the user's, which may be several words."""


class Aside(Struct, frozen=True):
    """Lesser words. A page sets them apart by style, and plain text by the punctuation around them."""

    words: "Words"
    before: str = " ("
    after: str = ")"


Words = Sequence[str | Name | Aside]
"""A plain string is our own text, never the user's."""


class Entry(Struct, frozen=True):
    words: Words
    mark: str = ""
    """Such as `added`."""


class Topic(Struct, frozen=True):
    """A heading, and the changes that are listed under it."""

    title: str
    anchor: str
    entries: Sequence[Entry]
    draw: Callable[[], Diagram] | None = None
    findings: Sequence[Finding] = ()
    """Those that the entries stand for. A page has room to show them whole instead."""


class ChangeWording(Struct, frozen=True, dict=True):
    """Words the changes of one base, apart from its flows, which each output lays out in its own way."""

    base: Base
    changes: Changes
    gaps: Sequence[Finding]
    """What the map lacks in the files that changed."""
    rewrites: Sequence[Finding]
    """The findings about accepted decisions that changed. Each output shows them apart from the topics."""
    max_paths: int
    successors: Mapping[Note, Note] | None = None
    """A page passes those that it can link to, and names no others."""

    @property
    def is_empty(self) -> bool:
        return self.changes.is_empty and not self.gaps

    def topics(self) -> list[Topic]:
        """The topics that have entries."""
        changes = self.changes
        has_map = changes.components or changes.connections
        draw_map = partial(changed_map, self.base, changes) if has_map else None
        concepts = list(map(self._concept, changes.untouched_concepts))
        invalid = [
            Entry([self._path(path), Aside(["invalid before or now"])]) for path in changes.not_compared
        ]
        # A note is listed once, under the first heading that fits it.
        decisions = [change for change in changes.decisions if not self._is_rewritten(change.note)]
        notes = [
            change
            for change in changes.notes
            if change.new not in self._status_changes and not self._is_rewritten(change.latest)
        ]
        topics = (
            Topic("Map", "map", list(_map_entries(changes)), draw_map),
            Topic(MAP_LACKS, "map-gaps", list(map(_gap, self.gaps)), findings=self.gaps),
            Topic("Decisions that changed status", "decisions", list(map(self._decision, decisions))),
            Topic("Notes", "notes", list(map(self._note, notes))),
            Topic("Concepts whose code changed while the note did not", "concepts", concepts),
            Topic("Not compared", "not-compared", invalid),
        )
        return [topic for topic in topics if topic.entries]

    def rest_of(self, rewrite: Finding) -> Words:
        """What else became of a rewritten decision: its new status, and its former path."""
        change = self.note_changes[rewrite.path]
        status = self._status_changes.get(change.latest)
        moved: Words = ["moved from ", self._path(change.former_path)] if change.former_path else []
        return _joined(filter(None, (["status ", *self._new_status(status)] if status else [], moved)), "; ")

    @cached_property
    def note_changes(self) -> Mapping[str, NoteChange]:
        """The change to each note, by the note's path as findings give it."""
        return {self.base.reported_path(change.latest.path): change for change in self.changes.notes}

    @cached_property
    def _status_changes(self) -> Mapping[Note | None, StatusChange]:
        return {change.note: change for change in self.changes.decisions}

    @cached_property
    def _rewritten_paths(self) -> set[str]:
        return {finding.path for finding in self.rewrites}

    def _is_rewritten(self, note: Note) -> bool:
        return self.base.reported_path(note.path) in self._rewritten_paths

    def _decision(self, status: StatusChange) -> Entry:
        note = status.note
        words: Words = [Name(note.id, PageLink(note, note.title)), ": ", *self._new_status(status)]
        change = self.note_changes.get(self.base.reported_path(note.path))
        if not change or change.is_status_only:
            return Entry(words)
        former: Words = [", was ", self._path(change.former_path)] if change.former_path else []
        return Entry([*words, Aside([f"also {change.mark}", *former])])

    def _new_status(self, change: StatusChange) -> Words:
        note = change.note
        words: list[str | Name] = ["from ", _status(change.old), " to ", _status(note.effective_status)]
        if self.successors is None and note.superseded_by:
            words += " by ", Name(note.superseded_by)
        elif self.successors and (successor := self.successors.get(note)):
            words += " by ", Name(successor.id, NoteLink(successor))
        return words

    def _note(self, change: NoteChange) -> Entry:
        note = change.latest
        title = Phrase(note.title, NoteLink(change.new) if change.new else note.title)
        former: Words = [" (was ", self._path(change.former_path), ")"] if change.former_path else []
        return Entry([title, Aside([self._path(note.path), *former], ", ", "")], change.mark)

    def _concept(self, concept: UntouchedConcept) -> Entry:
        note = concept.note
        paths = self._first_few([[self._path(path)] for path in concept.paths])
        words: list[Name | Aside] = [Name(note.id, NoteLink(note)), Aside(paths, ": ", "")]
        if remarks := _joined(self._freshness(note), "; "):
            words.append(Aside(remarks))
        return Entry(words)

    def _freshness(self, note: Note) -> Iterator[Words]:
        freshness, (day, reviewer) = self.base.freshness(note), self.base.last_review(note)
        if self.base.state(note) == "stale":
            yield [Name("stale", Badge("stale", "stale"))]
        if freshness and freshness.minor_changes:
            reasons = dict.fromkeys((minor.path, minor.minor_because) for minor in freshness.minor_changes)
            yield ["minor: ", *self._first_few([[self._path(path), f", {why}"] for path, why in reasons])]
        if day:
            by: Words = [" by ", Name(reviewer, reviewer)] if reviewer else []
            yield [f"reviewed on {day}", *by]

    def _first_few(self, items: Sequence[Words]) -> Words:
        shown, more = _joined(items[: self.max_paths], ", "), len(items) - self.max_paths
        return [*shown, f" and {more:,} more"] if more > 0 else shown

    def _path(self, path: str) -> Name:
        return Name(self.base.reported_path(path))


def step_number(change: StepChange) -> str:
    return f"step {change.new_number}" if change.new else f"former step {change.old_number}"


def former_step(change: StepChange) -> Words:
    """What a marked step was before. Empty for one that was added."""
    if not change.old:
        return []
    if change.mark == "rerouted":
        return [Aside(["was ", *step_ends(change.old)])]
    if change.mark == "relabelled":
        return [Aside(["was ", Phrase(change.old.label)])]
    return [Aside([f"was step {change.old_number}"])]


def step_ends(step: Step) -> Words:
    return [Name(step.source, step.source), " → ", Name(step.target, step.target)]


def field_edits(edits: Iterable[FieldEdit]) -> Words:
    return _joined(map(_field_edit, edits), "; ")


def _field_edit(edit: FieldEdit) -> Words:
    """Words the edit of a field: the entries that a list gained and lost, or else the old and new value."""
    differences = [
        [verb, *_joined(([Name(name)] for name in names), ", ")]
        for verb, names in (("added ", edit.added), ("removed ", edit.removed))
        if names
    ]
    if differences:
        return [f"{edit.field} ", *_joined(differences, " and ")]
    return [f"{edit.field} from ", _value(edit.old), " to ", _value(edit.new)]


def _map_entries(changes: Changes) -> Iterator[Entry]:
    def entry(mark: str, subject: Words, detail: Words) -> Entry:
        return Entry([*subject, Aside(detail, ": ", "")] if detail else subject, mark)

    for component in changes.components:
        name, kind = component.latest.name, component.latest.kind
        detail = field_edits(component.edits) or [_value(kind, ComponentKind(component.latest.shown_kind))]
        yield entry(component.mark, ["component ", Name(name, PageLink(component.new, Code(name)))], detail)
    for connection in changes.connections:
        route = connection.latest
        detail = field_edits(connection.edits) or (["via ", Phrase(route.via)] if route.via else [])
        yield entry(connection.mark, ["connection ", Name(route.source), " → ", Name(route.target)], detail)
    for view in changes.views:
        name = view.latest.name
        yield entry(view.mark, ["view ", Name(name, PageLink(view.new, Code(name)))], field_edits(view.edits))


def _gap(finding: Finding) -> Entry:
    what = "the code in" if finding.rule == "unowned-code" else "the binding"
    place = Name(f"{finding.path}:{finding.line}")
    return Entry([f"no component has {what} ", Name(finding.subject), ": ", place])


def _status(status: str) -> str | Name:
    return _value(status, Badge(status, status))


def _value(text: str, on_page: Piece | None = None) -> str | Name:
    return Phrase(text, on_page) if text else "nothing"


def _joined(items: Iterable[Words], separator: str) -> Words:
    return [word for words in items for word in (separator, *words)][1:]
