"""Draws a changed flow and a changed map. Every mark is a word as well as a colour."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..._model.architecture import Architecture, Component, Flow
from ..._model.base import Base
from ..._model.changes import Changes, FlowChange, StepChange
from . import Diagram, draw, sequence
from .kinds import NodeStyle, style_of
from .mermaid import Edge, Node, wrapped, write_sequence

_COLOURS = {
    "added": "#1f9d55",
    "removed": "#e5484d",
    "changed": "#d98a0b",
    "relabelled": "#d98a0b",
    "rerouted": "#3b82f6",
    "moved": "#9466f0",
    "unchanged": "#8c8782",
}
_MAX_WHOLE_MAP = 15


class _ChangedMap(Diagram, frozen=True):
    @property
    def legend(self) -> list[NodeStyle]:
        """No legend, because a colour here stands for a mark that each shape spells out."""
        return []


def changed_flow(base: Base, changes: Changes, change: FlowChange) -> Diagram:
    flow, versions = change.latest, [version for version in (change.old, change.new) if version]
    actors = tuple(actor for version in versions for actor in version.actors)
    merged = Flow(flow.name, flow.path, flow.title, "", actors, tuple(step.latest for step in change.steps))
    # A removed component is drawn, but has no page.
    removed = changes.old_components.keys() - base.components.keys()
    plain = sequence(merged, Architecture("", _components(base, changes)), unlinked=removed)
    if not plain.source:
        return plain
    lines = (line for step, edge in zip(change.steps, plain.edges, strict=True) for line in _step(step, edge))
    return replace(
        plain, title=f"Changes to {plain.title}", source=write_sequence(plain.nodes, ()) + _indented(lines)
    )


def changed_map(base: Base, changes: Changes) -> Diagram:
    """The map with its changes marked. Of a large map, only the components involved are drawn."""
    components = _components(base, changes)
    marks = {change.latest.name: change.mark for change in changes.components}
    changed = {(change.latest.source, change.latest.target): change for change in changes.connections}
    involved = {*marks, *(name for ends in changed for name in ends)}
    shown = (name for name in components if name in involved or len(components) <= _MAX_WHOLE_MAP)
    nodes = {
        name: _node(f"n{index}", components[name], marks.get(name, "unchanged"), base.components.get(name))
        for index, name in enumerate(shown)
    }
    current = base.architecture.connections if base.architecture else ()
    routes = [
        (connection.source, connection.target, connection.via, "")
        for connection in current
        if (connection.source, connection.target) not in changed
    ]
    routes += [(*ends, change.latest.via, change.mark) for ends, change in changed.items()]
    edges: list[Edge] = []
    for source, target, via, mark in routes:
        if source in nodes and target in nodes:
            edges.append(_edge(nodes[source], nodes[target], via, mark))
    drawn = draw("map", "Changes to the map", nodes.values(), edges)
    return _ChangedMap("map", drawn.title, drawn.source, drawn.nodes, drawn.edges)


def _step(change: StepChange, edge: Edge) -> list[str]:
    """The source of one step. It keeps the number that the flow's page gives it, if it still has one."""
    is_marked = change.mark != "unchanged"
    label = f"{change.mark.upper()}<br/>{wrapped(edge.label)}" if is_marked else wrapped(edge.label)
    arrow, number = ("->>", change.new_number) if change.new else ("--x", "off")
    lines = [f"autonumber {number}", f"{edge.source.id}{arrow}{edge.target.id}: {label}"]
    red, green, blue = bytes.fromhex(_COLOURS[change.mark][1:])
    return [f"rect rgba({red}, {green}, {blue}, 0.2)", *lines, "end"] if is_marked else lines


def _node(id: str, component: Component, mark: str, present: Component | None) -> Node:
    kind = style_of(component.shown_kind)
    caption = kind.name if mark == "unchanged" else f"{kind.name} ({mark.upper()})"
    style = replace(kind, kind=mark, colour=_COLOURS[mark])
    return Node(id, component.name, style, caption, component.description, present, mark != "unchanged")


def _edge(source: Node, target: Node, via: str, mark: str) -> Edge:
    if not mark:
        return Edge(source, target, via, via)
    label, style = f"{via} ({mark.upper()})".strip(), f"stroke:{_COLOURS[mark]},stroke-width:3px"
    if mark == "removed":
        return Edge(source, target, label, mark_style=f"{style},stroke-dasharray:6 4")
    return Edge(source, target, label, via, style)


def _components(base: Base, changes: Changes) -> Mapping[str, Component]:
    return {**changes.old_components, **base.components}


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"  {line}\n" for line in lines)
