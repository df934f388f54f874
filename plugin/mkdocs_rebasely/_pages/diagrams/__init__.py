"""Turns the model into diagrams: Mermaid source, and what a page needs to say the same in text."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..._model.architecture import Architecture, Component, Flow
from ..._model.workflows import Workflow
from .crowded import MAX_UNCROWDED, folder_groups, implied_imports
from .kinds import ACTOR, JOB, NODE_STYLES, NodeStyle, style_of
from .mermaid import Edge, Node, write_flowchart, write_link, write_sequence

_UNKNOWN = replace(style_of(""), name="Not in system.yaml")
_UNREAD = replace(style_of(""), name="Unknown until system.yaml can be read")
_NO_SUCH_JOB = replace(style_of(""), name="No such job")
_LEGEND_ORDER = {style: index for index, style in enumerate([ACTOR, *NODE_STYLES.values()])}


class Diagram(Struct, frozen=True):
    type: Literal["map", "flow", "jobs", "fence"]
    title: str
    source: str
    """Empty where there is nothing to draw."""
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    is_about_one: bool = False
    """It is the map of one component's neighbours."""

    @property
    def legend(self) -> list[NodeStyle]:
        styles = dict.fromkeys(node.style for node in self.nodes if node.style is not JOB)
        return sorted(styles, key=lambda style: _LEGEND_ORDER.get(style, len(_LEGEND_ORDER)))

    @property
    def unconnected(self) -> list[Node]:
        connected = {node.id for edge in self.edges for node in (edge.source, edge.target)}
        return [node for node in self.nodes if node.id not in connected]

    @property
    def is_crowded(self) -> bool:
        """Whether a site opens it simplified. The map of one component's neighbours never is."""
        return self.type == "map" and len(self.nodes) > MAX_UNCROWDED and not self.is_about_one

    def left_out(self, reported: Collection[str]) -> list[int]:
        """The positions of the edges that a site draws only when asked.

        `reported` has the subjects of the findings. A connection among them stays, as does a changed one.
        """
        implied = implied_imports(self.edges) if self.is_crowded else set()
        return [
            index
            for index, edge in enumerate(self.edges)
            if edge in implied
            if not edge.mark_style and f"{edge.source.name} -> {edge.target.name}" not in reported
        ]

    def linked_source(self, href: Callable[[Component], str]) -> str:
        """The source for a site: with a link from each component to its page, and a crowded map's folders."""
        if self.type != "map":
            return self.source
        edges, groups = list(self.edges), {}
        if self.is_crowded:
            # The dots and the legend already say it.
            edges = [replace(edge, label="") if edge.label == "import" else edge for edge in edges]
            groups = folder_groups(self.nodes)
        links = (write_link(node, href(node.component)) for node in self.nodes if node.component)
        return write_flowchart(self.nodes, edges, groups, has_dotted_imports=True) + "".join(links)

    def graph(self, href: Callable[[Component], str]) -> dict[str, object]:
        """What the page's script needs to colour, link and describe the drawing."""
        nodes = {
            node.id: {
                "name": node.name,
                "kind": node.style.kind,
                "caption": node.caption,
                "description": node.description,
                "href": href(node.component) if node.component else "",
                "isFocus": node.is_focus,
            }
            for node in self.nodes
        }
        edges = [[edge.source.id, edge.target.id] for edge in self.edges]
        centre = next((node.id for node in self.nodes if node.is_focus and self.is_about_one), "")
        return {"nodes": nodes, "edges": edges, "centre": centre}


def draw(
    type: Literal["map", "flow", "jobs"], title: str, nodes: Iterable[Node], edges: Iterable[Edge]
) -> Diagram:
    nodes, edges = tuple(nodes), tuple(edges)
    write = write_sequence if type == "flow" else write_flowchart
    return Diagram(type, title, write(nodes, edges) if nodes else "", nodes, edges)


def component_map(
    architecture: Architecture, names: Iterable[str], *, title: str, focus: str = ""
) -> Diagram:
    """A map of the named components. With a focus, it has only the connections of that one."""
    known = (name for name in dict.fromkeys(names) if name in architecture.components)
    nodes = {
        name: replace(_component(f"n{index}", name, architecture), is_focus=name == focus)
        for index, name in enumerate(known)
    }
    edges = (
        Edge(nodes[name], nodes[connection.target], connection.via, connection.via)
        for name in nodes
        for connection in architecture.outgoing(name)
        if connection.target in nodes and (not focus or focus in (name, connection.target))
    )
    return replace(draw("map", title, nodes.values(), edges), is_about_one=bool(focus))


def sequence(flow: Flow, architecture: Architecture, unlinked: Collection[str] = ()) -> Diagram:
    """A flow as a sequence diagram. The components in `unlinked` get no link to their pages."""

    def participant(id: str, name: str) -> Node:
        if name in architecture.components:
            node = _component(id, name, architecture)
            return replace(node, component=None) if name in unlinked else node
        unknown = _UNREAD if architecture.is_damaged else _UNKNOWN
        return Node(id, name, ACTOR if name in flow.actors else unknown)

    nodes = {name: participant(f"n{index}", name) for index, name in enumerate(flow.participants)}
    edges = (Edge(nodes[step.source], nodes[step.target], step.label) for step in flow.steps)
    return draw("flow", flow.title or flow.name, nodes.values(), edges)


def job_graph(workflow: Workflow) -> Diagram:
    nodes = {job.id: Node(f"n{index}", job.name or job.id, JOB) for index, job in enumerate(workflow.jobs)}
    needs = [(needed, job.id) for job in workflow.jobs for needed in dict.fromkeys(job.needs)]
    for needed, _ in needs:
        if needed not in nodes:
            nodes[needed] = Node(f"n{len(nodes)}", f"{needed} (no such job)", _NO_SUCH_JOB)
    edges = (Edge(nodes[needed], nodes[job]) for needed, job in needs)
    return draw("jobs", f"Jobs of {workflow.name}", nodes.values(), edges)


def fence(code: str) -> Diagram:
    return Diagram("fence", "Diagram", code)


def _component(id: str, name: str, architecture: Architecture) -> Node:
    component = architecture.components[name]
    style = style_of(component.shown_kind)
    caption = " · ".join(filter(None, (style.name, component.technology)))
    return Node(id, name, style, caption, component.description, component)
