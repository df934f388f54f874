"""Checks that connections, views and flows name what the map holds."""

from collections.abc import Iterator

from msgspec.structs import replace

from .._model.architecture import Architecture, Flow
from .._model.findings import Finding
from .._model.suggestions import Vocabulary


def connections(architecture: Architecture) -> Iterator[Finding]:
    known = Vocabulary(architecture.components)
    for component in architecture.components.values():
        for connection in component.talks_to:
            if connection.target not in architecture.components:
                finding = _unknown(connection.target, component.path, connection.line, known)
                yield replace(finding, component=component.name)


def views(architecture: Architecture) -> Iterator[Finding]:
    if architecture.is_damaged:
        return
    known = Vocabulary(architecture.components)
    for view in architecture.views:
        for name, line in view.components.items():
            if name not in architecture.components:
                yield _unknown(name, view.path, line, known)


def sizes(architecture: Architecture) -> Iterator[Finding]:
    maps = [("system", architecture.path, list(architecture.components))]
    maps += [(view.name, view.path, list(view.components)) for view in architecture.views]
    for name, path, shown in maps:
        if reason := architecture.why_not_drawn(shown):
            hint = "Add views, each with the components of one part of the system."
            yield Finding("large-map", path, 1, name, f"the map is shown as a table only: {reason}", hint)


def flows(architecture: Architecture) -> Iterator[Finding]:
    connected = {frozenset((connection.source, connection.target)) for connection in architecture.connections}
    for flow in architecture.flows:
        if not architecture.is_damaged and not flow.is_damaged:
            yield from _steps(flow, architecture, connected)


def _steps(flow: Flow, architecture: Architecture, connected: set[frozenset[str]]) -> Iterator[Finding]:
    known = Vocabulary((*architecture.components, *flow.actors))
    for step in flow.steps:
        ends = [name for name in dict.fromkeys((step.source, step.target)) if name not in flow.actors]
        intact = []
        for name in ends:
            if name not in architecture.components:
                yield _unknown(name, flow.path, step.line, known, "system.yaml or to `actors`")
            elif not architecture.components[name].is_damaged:
                intact.append(name)
        if len(intact) == 2 and frozenset(intact) not in connected:
            message = f"the map has no connection between `{step.source}` and `{step.target}`"
            hint = "Declare it in `talks_to`, or correct the step."
            yield Finding("undeclared-step", flow.path, step.line, " -> ".join(intact), message, hint)


def _unknown(name: str, path: str, line: int, known: Vocabulary, places: str = "system.yaml") -> Finding:
    message = f"`{name}` is not a component of system.yaml"
    return Finding("unknown-component", path, line, name, message, known.hint(name, f"Add it to {places}."))
