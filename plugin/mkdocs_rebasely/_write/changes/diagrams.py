"""Draws a changed flow and a changed map. Every mark is a word as well as a colour."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..._model.architecture import Architecture, Component, Flow
from ..._model.base import Base
from ..._model.changes import Changes, FlowChange, StepChange
from ..._pages.diagrams import Diagram, Href, draw, sequence
from ..._pages.diagrams.kinds import NodeStyle, style_of
from ..._pages.diagrams.mermaid import Edge, Node, wrapped, write_sequence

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


@dataclass(frozen=True, slots=True)
class _ChangedMap(Diagram):
    @property
    def legend(self) -> list[NodeStyle]:
        """Here a colour stands for a mark, which each shape spells out."""
        return []


def changed_flow(base: Base, changes: Changes, change: FlowChange, href: Href = None) -> Diagram:
    flow, versions = change.latest, [each for each in (change.old, change.new) if each]
    actors = tuple(actor for each in versions for actor in each.actors)
    merged = Flow(flow.name, flow.path, flow.title, "", actors, tuple(each.latest for each in change.steps))
    plain = sequence(merged, Architecture("", _components(base, changes)), _if_present(base, href))
    if not plain.source:
        return plain
    lines = (line for step, edge in zip(change.steps, plain.edges, strict=True) for line in _step(step, edge))
    return replace(
        plain, title=f"Changes to {plain.title}", source=write_sequence(plain.nodes, ()) + _indented(lines)
    )


def with_labels(diagram: Diagram, labels: Iterable[str]) -> Diagram:
    """The same drawing, with other labels in the list beside it."""
    edges = (replace(edge, label=label) for edge, label in zip(diagram.edges, labels, strict=True))
    return replace(diagram, edges=tuple(edges))


def changed_map(base: Base, changes: Changes, href: Href = None) -> Diagram:
    """A small map is drawn whole; of a large one, only what the change involves."""
    components, href = _components(base, changes), _if_present(base, href)
    marks = {each.latest.name: each.mark for each in changes.components}
    changed = {(each.latest.source, each.latest.target): each for each in changes.connections}
    involved = {*marks, *(name for ends in changed for name in ends)}
    shown = (name for name in components if name in involved or len(components) <= _MAX_WHOLE_MAP)
    nodes = {
        name: _node(f"n{index}", components[name], marks.get(name, "unchanged"), href)
        for index, name in enumerate(shown)
    }
    current = base.architecture.connections if base.architecture else ()
    routes = [
        (each.source, each.target, each.via, "")
        for each in current
        if (each.source, each.target) not in changed
    ]
    routes += [(*ends, each.latest.via, each.mark) for ends, each in changed.items()]
    edges: list[Edge] = []
    styles = []
    for source, target, via, mark in routes:
        if source in nodes and target in nodes:
            if mark:
                dashes = ",stroke-dasharray:6 4" if mark == "removed" else ""
                styles.append(f"linkStyle {len(edges)} stroke:{_COLOURS[mark]},stroke-width:3px{dashes}")
            edges.append(
                Edge(nodes[source], nodes[target], f"{via} ({mark.upper()})".strip() if mark else via)
            )
    drawn = draw("map", "Changes to the map", nodes.values(), edges)
    return _ChangedMap("map", drawn.title, drawn.source + _indented(styles), drawn.nodes, drawn.edges)


def _step(change: StepChange, edge: Edge) -> list[str]:
    """Steps keep the numbers that the flow's own page gives them, so a removed one has none."""
    is_marked = change.mark != "unchanged"
    label = f"{change.mark.upper()}<br/>{wrapped(edge.label)}" if is_marked else wrapped(edge.label)
    arrow, number = ("->>", change.new_number) if change.new else ("--x", "off")
    lines = [f"autonumber {number}", f"{edge.source.id}{arrow}{edge.target.id}: {label}"]
    red, green, blue = bytes.fromhex(_COLOURS[change.mark][1:])
    return [f"rect rgba({red}, {green}, {blue}, 0.2)", *lines, "end"] if is_marked else lines


def _node(id: str, component: Component, mark: str, href: Href) -> Node:
    kind = style_of(component.kind)
    caption = kind.name if mark == "unchanged" else f"{kind.name} ({mark.upper()})"
    look = replace(kind, kind=mark, colour=_COLOURS[mark])
    address = href(component.name) if href else ""
    return Node(id, component.name, look, caption, component.description, address, mark != "unchanged")


def _components(base: Base, changes: Changes) -> Mapping[str, Component]:
    return {**changes.old_components, **base.components}


def _if_present(base: Base, href: Href) -> Href:
    """A removed component has no page."""
    return (lambda name: href(name) if name in base.components else "") if href else None


def _indented(lines: Iterable[str]) -> str:
    return "".join(f"  {line}\n" for line in lines)
