"""Says what a change does, in sections that the terminal and a pull request comment share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from ..._model.architecture import Step
from ..._model.base import Base
from ..._model.changes import Changes, FieldEdit, NoteChange, StepChange
from ..._model.findings import Finding
from ..._model.notes import Note
from ..._model.truncate import first_few
from ..._pages.diagrams import Diagram
from ..._pages.diagrams.changes import changed_flow, changed_map
from ..._pages.kinds.changes import NO_CHANGE, UNTOUCHED_CONCEPTS
from ..._pages.kinds.pieces import MAP_LACKS
from ..report import as_text, printable

_PATHS_NAMED = 3

Item = tuple[str, str]
"""A mark, and what it is about."""


class Topic(Struct, frozen=True):
    title: str
    entries: Sequence[Item]
    draw: Callable[[], Diagram] | None = None


class Narrator(Struct, frozen=True):
    """Puts one base's changes into words. `name` and `prose` quote each piece of the user's text."""

    base: Base
    changes: Changes
    name: Callable[[str], str]
    prose: Callable[[str], str]
    gaps: Sequence[Finding]

    @property
    def is_empty(self) -> bool:
        return self.changes.is_empty and not self.gaps

    def heading(self) -> str:
        where = f" in {self.name(self.base.name)}" if self.base.name else ""
        commit = self.name(self.changes.merge_base[:7])
        return f"Changes{where} since {commit}, the merge base with {self.name(self.changes.revision)}"

    def sections(self) -> Iterator[Topic]:
        changes = self.changes
        for flow in changes.flows:
            entries = [("changed", self._edits([each])) for each in flow.edits]
            entries += [(step.mark, self._step(step)) for step in flow.marked_steps]
            title = f"Flow {self.prose(flow.latest.title)} ({flow.mark})"
            yield Topic(title, entries, partial(changed_flow, self.base, changes, flow))
        has_map = changes.components or changes.connections
        rest = (
            Topic("Map", list(self._map()), partial(changed_map, self.base, changes) if has_map else None),
            Topic(MAP_LACKS, [("", self._gap(each)) for each in self.gaps]),
            Topic("Decisions that changed status", list(self._decisions())),
            Topic("Notes", [(each.mark, self._note(each)) for each in changes.other_notes]),
            Topic(UNTOUCHED_CONCEPTS, list(self._concepts())),
            Topic(
                "Not compared, being invalid before or now",
                [("", self._path(path)) for path in changes.not_compared],
            ),
        )
        yield from (section for section in rest if section.entries)

    def _step(self, change: StepChange) -> str:
        step, old, former = change.latest, change.old, ""
        if old and change.mark == "rerouted":
            former = f" (was {self._ends(old)})"
        elif old and change.mark == "relabelled":
            former = f" (was {self.prose(old.label)})"
        elif change.mark == "moved":
            former = f" (was step {change.old_number})"
        number = f"step {change.new_number}" if change.new else f"former step {change.old_number}"
        return f"{number}, {self._ends(step)}: {self.prose(step.label)}{former}"

    def _ends(self, step: Step) -> str:
        return f"{self.name(step.source)} -> {self.name(step.target)}"

    def _edits(self, edits: Iterable[FieldEdit]) -> str:
        return "; ".join(
            f"{each.field} from {self._value(each.old)} to {self._value(each.new)}" for each in edits
        )

    def _path(self, path: str) -> str:
        return self.name(self.base.reported_path(path))

    def _value(self, text: str) -> str:
        return self.prose(text) if text else "nothing"

    def _map(self) -> Iterator[Item]:
        name = self.name
        for component in self.changes.components:
            detail = self._edits(component.edits) or self._value(component.latest.kind)
            yield component.mark, f"component {name(component.latest.name)}: {detail}"
        for connection in self.changes.connections:
            route = connection.latest
            detail = self._edits(connection.edits) or (route.via and f"via {self.prose(route.via)}")
            ends = f"{name(route.source)} -> {name(route.target)}"
            yield connection.mark, f"connection {ends}: {detail}".removesuffix(": ")
        for view in self.changes.views:
            yield view.mark, f"view {name(view.latest.name)}: {self._edits(view.edits)}".removesuffix(": ")

    def _gap(self, finding: Finding) -> str:
        what = "the code in" if finding.rule == "unowned-code" else "the binding"
        place = self.name(f"{finding.path}:{finding.line}")
        return f"no component has {what} {self.name(finding.subject)}: {place}"

    def _decisions(self) -> Iterator[Item]:
        for change in self.changes.decisions:
            note = change.note
            by = f" by {self.name(note.superseded_by)}" if note.superseded_by else ""
            old, new = self._value(change.old), self._value(note.effective_status)
            yield "", f"{self.name(note.id)}: from {old} to {new}{by}"

    def _note(self, change: NoteChange) -> str:
        note = change.latest
        former = f" (was {self._path(change.former_path)})" if change.former_path else ""
        return f"{self.prose(note.title)}, {self._path(note.path)}{former}"

    def _concepts(self) -> Iterator[Item]:
        for concept in self.changes.untouched_concepts:
            paths = first_few(concept.paths, _PATHS_NAMED, self._path)
            remarks = "; ".join(self._freshness(concept.note))
            yield "", f"{self.name(concept.note.id)}: {paths}" + (f" ({remarks})" if remarks else "")

    def _freshness(self, note: Note) -> Iterator[str]:
        freshness, (day, reviewer) = self.base.freshness(note), self.base.last_review(note)
        if self.base.state(note) == "stale":
            yield "stale"
        if freshness and (minor := freshness.minor_changes):
            yield "minor: " + first_few(
                minor, _PATHS_NAMED, lambda e: f"{self._path(e.path)}, {e.minor_because}"
            )
        if day:
            yield f"reviewed on {day}" + (f" by {self.name(reviewer)}" if reviewer else "")


def changes_as_text(bases: Iterable[Base], findings: Sequence[Finding], gaps: Sequence[Finding]) -> str:
    paragraphs: list[Iterable[str]] = []
    for base in bases:
        assert base.changes
        narrator = Narrator(base, base.changes, str, '"{}"'.format, base.changed_gaps(gaps))
        paragraphs.append([narrator.heading(), NO_CHANGE] if narrator.is_empty else [narrator.heading()])
        for section in narrator.sections():
            entries = (f"  {mark:<11}{text}" if mark else f"  {text}" for mark, text in section.entries)
            paragraphs.append([section.title, *entries])
    shown = ["\n".join(map(printable, lines)) for lines in paragraphs]
    return "\n\n".join(filter(None, [*shown, "\n".join(map(as_text, findings))]))
