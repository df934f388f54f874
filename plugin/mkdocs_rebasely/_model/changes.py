"""What the working tree changes in one base, compared with an earlier commit."""

from collections.abc import Mapping
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from .architecture import Component, Flow, Step, View
from .files import FileSet
from .notes import Note

T = TypeVar("T")

StepMark = Literal["unchanged", "added", "removed", "rerouted", "relabelled", "moved"]


class FieldEdit(Struct, frozen=True):
    """A field with another value."""

    field: str
    old: str
    new: str
    added: tuple[str, ...] = ()
    """Of a list, the entries that are new."""
    removed: tuple[str, ...] = ()


class Versions(Struct, Generic[T], frozen=True):
    """One thing before and after. At least one of the two exists."""

    old: T | None
    new: T | None

    @property
    def latest(self) -> T:
        latest = self.new or self.old
        assert latest
        return latest

    @property
    def presence(self) -> str:
        """`added`, `removed`, or empty for what was there and still is."""
        return "added" if self.old is None else "removed" if self.new is None else ""


class Difference(Versions[T], frozen=True):
    edits: tuple[FieldEdit, ...] = ()

    @property
    def mark(self) -> str:
        return self.presence or "changed"


class StepChange(Versions[Step], frozen=True):
    mark: StepMark
    old_number: int | None
    new_number: int | None


class FlowChange(Difference[Flow], frozen=True):
    steps: tuple[StepChange, ...] = ()
    """Every step in its new order, with the removed ones where they stood."""

    @property
    def marked_steps(self) -> list[StepChange]:
        return [step for step in self.steps if step.mark != "unchanged"]


class Route(Struct, frozen=True):
    """All the connections from one component to another."""

    source: str
    target: str
    via: str


class NoteChange(Versions[Note], frozen=True):
    is_edited: bool = False
    is_status_only: bool = False
    """Nothing about it changed but its status and successor, and `Changes.decisions` says so."""

    @property
    def mark(self) -> str:
        """Empty for a note that stays as it was."""
        return self.presence or ("edited" if self.is_edited else "moved" if self.former_path else "")

    @property
    def former_path(self) -> str:
        """Empty unless it has moved within its base."""
        return self.old.path if self.old and self.new and self.old.route != self.new.route else ""


class StatusChange(Struct, frozen=True):
    note: Note
    old: str
    """Its former effective status."""


class UntouchedConcept(Struct, frozen=True):
    note: Note
    paths: tuple[str, ...]
    """The files that it describes and that were added, changed or deleted."""


class Changes(Struct, frozen=True, eq=False):
    revision: str
    """As the user named it."""
    merge_base: str
    flows: tuple[FlowChange, ...]
    components: tuple[Difference[Component], ...]
    connections: tuple[Difference[Route], ...]
    views: tuple[Difference[View], ...]
    notes: tuple[NoteChange, ...]
    decisions: tuple[StatusChange, ...]
    untouched_concepts: tuple[UntouchedConcept, ...]
    not_compared: tuple[str, ...]
    """Changed files of the map that were invalid then, or are now."""
    old_components: Mapping[str, Component]
    files: FileSet
    """Every file that was added, changed or deleted."""

    @property
    def is_empty(self) -> bool:
        in_map = self.flows or self.components or self.connections or self.views or self.not_compared
        return not (in_map or self.notes or self.decisions or self.untouched_concepts)
