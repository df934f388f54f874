"""The pages of the architecture and the workflows as Markdown, each less its title."""

from collections.abc import Iterable, Sequence

from ..._model.architecture import Architecture, Component, Connection, Flow, View
from ..._model.base import Base
from ..._model.workflows import Workflow
from ..._pages.diagrams import Diagram, component_map, job_graph, sequence
from ..._pages.diagrams.kinds import style_of
from .notes import described, facts, note_list
from .pen import Pen
from .text import blocks, bullets, code, escape, fence, section, table, with_code


def system(pen: Pen, base: Base, architecture: Architecture) -> str:
    return blocks(
        _map(pen, base, architecture, architecture.components),
        section("Views", listed(pen, architecture.views)),
        section("Flows", listed(pen, architecture.flows)),
    )


def view(pen: Pen, base: Base, architecture: Architecture, subject: View) -> str:
    return blocks(escape(subject.description), _map(pen, base, architecture, subject.components))


def flow(pen: Pen, base: Base, architecture: Architecture, subject: Flow) -> str:
    steps = (
        f"{number}. {_arrow(pen, base, step.source, step.target)}: {escape(step.label)}"
        for number, step in enumerate(subject.steps, 1)
    )
    drawing = _drawing(pen, sequence(subject, architecture, None))
    return blocks(escape(subject.description), drawing, "\n".join(steps))


def component(pen: Pen, base: Base, architecture: Architecture, subject: Component) -> str:
    outgoing, incoming = architecture.outgoing(subject.name), architecture.incoming(subject.name)
    names = [*(each.source for each in incoming), subject.name, *(each.target for each in outgoing)]
    return blocks(
        escape(subject.description),
        facts(
            ("Kind", escape(style_of(subject.kind).name)),
            ("Binding", code(subject.binding)),
            ("Owns", pen.patterns(base, subject.owns)),
        ),
        _drawing(pen, component_map(architecture, names, None, title="", focus=subject.name)),
        section("Talks to", _connections(pen, base, [(each.target, each) for each in outgoing])),
        section("Used by", _connections(pen, base, [(each.source, each) for each in incoming])),
        section("Notes", note_list(pen, base, pen.site.notes_about(base, subject))),
        section("Views", listed(pen, pen.site.views_with(base, subject))),
        section("Flows", listed(pen, pen.site.flows_through(base, subject))),
    )


def component_table(pen: Pen, base: Base, components: Iterable[Component]) -> str:
    rows = [
        (
            pen.link(each, each.name),
            escape(style_of(each.kind).name),
            escape(each.description),
            pen.patterns(base, each.owns),
            code(each.binding),
        )
        for each in components
    ]
    return table(("Component", "Kind", "Description", "Owns", "Binding"), rows) if rows else ""


def listed(pen: Pen, subjects: Iterable[View | Flow]) -> str:
    return bullets(
        described(pen.link(each, each.title if isinstance(each, Flow) else each.name), each.description)
        for each in subjects
    )


def workflows(pen: Pen, base: Base) -> str:
    return blocks(*(section(escape(each.name), _workflow(pen, base, each)) for each in base.workflows))


def _workflow(pen: Pen, base: Base, workflow: Workflow) -> str:
    header = facts(
        ("Runs on", ", ".join(map(code, workflow.triggers))), ("File", pen.file(base, workflow.path))
    )
    if workflow.findings:
        health = pen.link((base, "health"), "the health page")
        return blocks(header, f"This workflow could not be read; {health} says why.")
    rows = [(escape(job.name or job.id), ", ".join(map(escape, job.needs))) for job in workflow.jobs]
    return blocks(header, _drawing(pen, job_graph(workflow)), table(("Job", "Needs"), rows) if rows else "")


def _map(pen: Pen, base: Base, architecture: Architecture, names: Iterable[str]) -> str:
    diagram = component_map(architecture, names, None, title="")
    components = (architecture.components[node.name] for node in diagram.nodes)
    connections = (
        _arrow(pen, base, edge.source.name, edge.target.name)
        + (f" via {escape(edge.label)}" if edge.label else "")
        for edge in diagram.edges
    )
    return blocks(
        _drawing(pen, diagram),
        section("Components", component_table(pen, base, components)),
        section("Connections", bullets(connections)),
    )


def _connections(pen: Pen, base: Base, connections: Sequence[tuple[str, Connection]]) -> str:
    def evidence(connection: Connection) -> str:
        found = pen.site.evidence_for(base, connection)[:2]
        return "; ".join(
            f"{pen.file(base, each.path, each.line)} {with_code(each.description)}" for each in found
        )

    rows = [(pen.component(base, name), escape(each.via), evidence(each)) for name, each in connections]
    return table(("Component", "Via", "In the code"), rows) if rows else ""


def _arrow(pen: Pen, base: Base, source: str, target: str) -> str:
    return f"{pen.component(base, source)} → {pen.component(base, target)}"


def _drawing(pen: Pen, diagram: Diagram) -> str:
    """A program has the same in words."""
    return fence("mermaid", diagram.source) if diagram.source and pen.is_export else ""
