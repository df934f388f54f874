"""Compares a base with its earlier self."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from ..architecture import Architecture, Component, Flow, View
from ..base import Base
from ..changes import Changes, Difference, FieldEdit, FlowChange, Route
from ..files import FileSet
from ..findings import Severity
from .notes import pair_notes, status_changes, untouched_concepts
from .steps import diff_steps

K = TypeVar("K")
T = TypeVar("T")
Named = TypeVar("Named", Flow, View)
_Fields = Mapping[str, str | list[str]]


class Snapshot(Struct, frozen=True, eq=False, dict=True):
    """One version of a base, with the text of its notes."""

    base: Base
    texts: Mapping[str, str]
    """The whole file of each note by its path, or nothing where it can't be read."""

    @cached_property
    def architecture(self) -> Architecture:
        return self.base.architecture or Architecture("", {})

    @cached_property
    def invalid_paths(self) -> set[str]:
        return {finding.path for finding in self.architecture.findings if finding.severity is Severity.ERROR}


def compare(old: Snapshot, new: Snapshot, changed: FileSet, revision: str, merge_base: str) -> Changes:
    """What differs between two versions of a base. `changed` has every added, changed or deleted file."""
    not_compared: set[str] = set()

    def comparable(before: Flow | View | None, after: Flow | View | None) -> bool:
        if before and after and (before.path in old.invalid_paths or after.path in new.invalid_paths):
            not_compared.add(after.path)
            return False
        return True

    then, now = old.architecture, new.architecture
    flows = [_flow(*pair) for pair in _pairs(_named(then.flows), _named(now.flows)) if comparable(*pair)]
    views = [pair for pair in _pairs(_named(then.views), _named(now.views)) if comparable(*pair)]
    doubtful = _doubtful_components(then, now)
    if doubtful or then.is_damaged or now.is_damaged:
        not_compared.add(now.path or then.path)
    components = _pairs(_components(then, doubtful), _components(now, doubtful))
    routes = _pairs(_routes(then, doubtful), _routes(now, doubtful))
    notes = list(pair_notes(old.base, new.base, old.texts, new.texts))
    return Changes(
        revision=revision,
        merge_base=merge_base,
        flows=tuple(filter(None, flows)),
        components=_differences(components, _component_fields),
        connections=_differences(routes, lambda route: {"via": route.via}),
        views=_differences(views, _view_fields),
        notes=tuple(change for change in notes if change.mark),
        decisions=tuple(status_changes(notes)),
        untouched_concepts=tuple(untouched_concepts(old.base, new.base, notes, changed)),
        not_compared=tuple(sorted(path for path in not_compared if path in changed)),
        old_components=then.components,
        files=changed,
    )


def _named(items: Iterable[Named]) -> dict[str, Named]:
    return {item.name: item for item in items}


def _pairs(old: Mapping[K, T], new: Mapping[K, T]) -> Iterator[tuple[T | None, T | None]]:
    """The old and new value for each key: those of today in their order, then those that are gone."""
    return ((old.get(key), new.get(key)) for key in {**new, **old})


def _differences(
    pairs: Iterable[tuple[T | None, T | None]], fields: Callable[[T], _Fields]
) -> tuple[Difference[T], ...]:
    differences = (
        Difference(old, new, _edits(fields(old), fields(new)) if old and new else ()) for old, new in pairs
    )
    return tuple(difference for difference in differences if difference.presence or difference.edits)


def _edits(old: _Fields, new: _Fields) -> tuple[FieldEdit, ...]:
    edits = (_edit(field, old[field], new[field]) for field in old)
    return tuple(edit for edit in edits if edit.old.split() != edit.new.split())


def _edit(field: str, old: str | list[str], new: str | list[str]) -> FieldEdit:
    if isinstance(old, str) and isinstance(new, str):
        return FieldEdit(field, old, new)
    before, after = set(old), set(new)
    added, removed = tuple(sorted(after - before)), tuple(sorted(before - after))
    return FieldEdit(field, ", ".join(old), ", ".join(new), added, removed)


def _flow(old: Flow | None, new: Flow | None) -> FlowChange | None:
    steps = diff_steps(old.steps if old else (), new.steps if new else ())
    change = FlowChange(old, new, _edits(_flow_fields(old), _flow_fields(new)) if old and new else (), steps)
    return change if change.presence or change.edits or change.marked_steps else None


def _flow_fields(flow: Flow) -> _Fields:
    return {"title": flow.title, "description": flow.description, "actors": sorted(flow.actors)}


def _view_fields(view: View) -> _Fields:
    return {"description": view.description, "components": sorted(view.components)}


def _component_fields(component: Component) -> _Fields:
    owns = [pattern.text for pattern in component.owns]
    return {
        "kind": component.kind,
        "description": component.description,
        "binding": component.binding,
        # Their order matters only where one takes files away.
        "owns": owns if any(pattern.is_exclusion for pattern in component.owns) else sorted(owns),
    }


def _doubtful_components(old: Architecture, new: Architecture) -> set[str]:
    """The names of the components whose old or new entry could not be read."""
    if old.is_damaged or new.is_damaged:
        return {*old.components, *new.components}
    in_both = old.components.keys() & new.components.keys()
    return {name for name in in_both if old.components[name].is_damaged or new.components[name].is_damaged}


def _components(architecture: Architecture, doubtful: Collection[str]) -> dict[str, Component]:
    return {name: component for name, component in architecture.components.items() if name not in doubtful}


def _routes(architecture: Architecture, doubtful: Collection[str]) -> dict[tuple[str, str], Route]:
    vias = defaultdict(list)
    for connection in architecture.connections:
        if connection.source not in doubtful:
            vias[connection.source, connection.target].append(connection.via)
    return {
        ends: Route(*ends, ", ".join(sorted(filter(None, route_vias)))) for ends, route_vias in vias.items()
    }
