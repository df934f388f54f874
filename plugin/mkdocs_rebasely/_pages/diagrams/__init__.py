"""Turns the model into diagrams: Mermaid source, and what a page needs to say the same in text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from ..._model.architecture import Architecture, Flow
from ..._model.workflows import Workflow
from .kinds import ACTOR, JOB, NODE_STYLES, NodeStyle, style_of
from .mermaid import Edge, Node, write_flowchart, write_sequence

Href = Callable[[str], str] | None
"""Gives a component's address; None for a diagram without links."""

_UNKNOWN = replace(style_of(""), name="Not in system.yaml")
_LEGEND_ORDER = {look: index for index, look in enumerate([ACTOR, *NODE_STYLES.values()])}


@dataclass(frozen=True, slots=True)
class Diagram:
    type: Literal["map", "flow", "jobs", "fence"]
    title: str
    source: str
    """Empty where there is nothing to draw."""
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()

    @property
    def legend(self) -> list[NodeStyle]:
        looks = dict.fromkeys(node.look for node in self.nodes if node.look is not JOB)
        return sorted(looks, key=lambda look: _LEGEND_ORDER.get(look, len(_LEGEND_ORDER)))

    @property
    def unconnected(self) -> list[Node]:
        connected = {node.id for edge in self.edges for node in (edge.source, edge.target)}
        return [node for node in self.nodes if node.id not in connected]

    @property
    def graph(self) -> dict[str, object]:
        """What the page's script needs to colour, link and describe the drawing."""
        nodes = {
            node.id: {
                "name": node.name,
                "kind": node.look.kind,
                "caption": node.caption,
                "description": node.description,
                "href": node.href,
                "isFocus": node.is_focus,
            }
            for node in self.nodes
        }
        return {"nodes": nodes, "edges": [[edge.source.id, edge.target.id] for edge in self.edges]}


def draw(
    type: Literal["map", "flow", "jobs"], title: str, nodes: Iterable[Node], edges: Iterable[Edge]
) -> Diagram:
    nodes, edges = tuple(nodes), tuple(edges)
    write = write_sequence if type == "flow" else write_flowchart
    return Diagram(type, title, write(nodes, edges) if nodes else "", nodes, edges)


def component_map(
    architecture: Architecture, names: Iterable[str], href: Href, *, title: str, focus: str = ""
) -> Diagram:
    """The connections among `names`; with a focus, only those that touch it."""
    known = (name for name in dict.fromkeys(names) if name in architecture.components)
    nodes = {
        name: replace(_component(f"n{index}", name, architecture, href), is_focus=name == focus)
        for index, name in enumerate(known)
    }
    edges = (
        Edge(nodes[name], nodes[each.target], each.via)
        for name in nodes
        for each in architecture.outgoing(name)
        if each.target in nodes and (not focus or focus in (name, each.target))
    )
    return draw("map", title, nodes.values(), edges)


def sequence(flow: Flow, architecture: Architecture, href: Href) -> Diagram:
    def participant(id: str, name: str) -> Node:
        if name in architecture.components:
            return _component(id, name, architecture, href)
        return Node(id, name, ACTOR if name in flow.actors else _UNKNOWN)

    nodes = {name: participant(f"n{index}", name) for index, name in enumerate(flow.participants)}
    edges = (Edge(nodes[step.source], nodes[step.target], step.label) for step in flow.steps)
    return draw("flow", flow.title or flow.name, nodes.values(), edges)


def job_graph(workflow: Workflow) -> Diagram:
    nodes = {job.id: Node(f"n{index}", job.name or job.id, JOB) for index, job in enumerate(workflow.jobs)}
    edges = (
        Edge(nodes[needed], nodes[job.id])
        for job in workflow.jobs
        for needed in dict.fromkeys(job.needs)
        if needed in nodes
    )
    return draw("jobs", f"Jobs of {workflow.name}", nodes.values(), edges)


def fence(code: str) -> Diagram:
    return Diagram("fence", "Diagram", code)


def _component(id: str, name: str, architecture: Architecture, href: Href) -> Node:
    component = architecture.components[name]
    look = style_of(component.kind)
    return Node(id, name, look, look.name, component.description, href(name) if href else "")
