"""Checks that connections, views and flows name what the map holds."""

from collections.abc import Iterator

from msgspec.structs import replace

from .._model.architecture import Architecture, Flow
from .._model.findings import Finding
from .._model.suggestions import Vocabulary


def connections(architecture: Architecture) -> Iterator[Finding]:
    known = Vocabulary(architecture.components)
    for component in architecture.components.values():
        for each in component.talks_to:
            if each.target not in architecture.components:
                finding = _unknown(each.target, component.path, each.line, known)
                yield replace(finding, component=component.name)


def views(architecture: Architecture) -> Iterator[Finding]:
    known = Vocabulary(architecture.components)
    for view in () if architecture.is_damaged else architecture.views:
        for name, line in view.components.items():
            if name not in architecture.components:
                yield _unknown(name, view.path, line, known)


def sizes(architecture: Architecture) -> Iterator[Finding]:
    maps = [("system", architecture.path, list(architecture.components))]
    for name, path, shown in [*maps, *((e.name, e.path, list(e.components)) for e in architecture.views)]:
        if reason := architecture.why_not_drawn(shown):
            hint = "Add views, each with the components of one part of the system."
            yield Finding("large-map", path, 1, name, f"the map is shown as a table only: {reason}", hint)


def flows(architecture: Architecture) -> Iterator[Finding]:
    connected = {frozenset((each.source, each.target)) for each in architecture.connections}
    for flow in architecture.flows:
        if not architecture.is_damaged and not flow.is_damaged:
            yield from _steps(flow, architecture, connected)


def _steps(flow: Flow, architecture: Architecture, connected: set[frozenset[str]]) -> Iterator[Finding]:
    known = Vocabulary((*architecture.components, *flow.actors))
    for step in flow.steps:
        ends = [name for name in dict.fromkeys((step.source, step.target)) if name not in flow.actors]
        for name in ends:
            if name not in architecture.components:
                yield _unknown(name, flow.path, step.line, known, "system.yaml or to `actors`")
        sound = [name for name in ends if (each := architecture.components.get(name)) and not each.is_damaged]
        if len(sound) == 2 and frozenset(sound) not in connected:
            message = f"the map has no connection between `{step.source}` and `{step.target}`"
            hint = "Declare it in `talks_to`, or correct the step."
            yield Finding("undeclared-step", flow.path, step.line, " -> ".join(sound), message, hint)


def _unknown(name: str, path: str, line: int, known: Vocabulary, places: str = "system.yaml") -> Finding:
    message = f"`{name}` is not a component of system.yaml"
    return Finding("unknown-component", path, line, name, message, known.hint(name, f"Add it to {places}."))
