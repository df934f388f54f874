"""The pages of the architecture: the whole map, and its components, views and flows."""

from collections.abc import Hashable, Iterable, Sequence

from ..._model.architecture import Architecture, Component, Connection, Flow, View
from ..._model.base import Base
from ..._model.nodes import Code
from ..._model.notes import Note
from ..diagrams import component_map, sequence
from ..elements import (
    Banner,
    Column,
    ComponentKind,
    Detail,
    Element,
    Elements,
    Entries,
    Fact,
    Facts,
    Figure,
    Listing,
    Page,
    PageLink,
    Piece,
    Prose,
    Switcher,
    Text,
)
from ..site import Site
from .pieces import (
    detail,
    file_link,
    first_pieces,
    note_card,
    pattern_links,
    section,
    source_fact,
    text,
    with_code,
)

_MAX_NAMED_IN_BANNER = 10
_MAX_EVIDENCE = 2


def system_page(site: Site, base: Base, _: None) -> Page:
    architecture = _architecture(base)
    drawing, *table = _map(site, base, architecture.components, "Map of the system")
    views = section("Views", "views", _cards(architecture.views))
    # Where nothing is drawn, the views are the way in, and a long table would bury them.
    rest = [*table, *views] if isinstance(drawing, Figure) else [*views, *table]
    flows = section("Flows", "flows", _cards(architecture.flows))
    return _page(site, base, *_switcher(base, (base, "architecture")), drawing, *rest, *flows)


def view_page(site: Site, base: Base, view: View) -> Page:
    drawn = _map(site, base, view.components, f"Map of {view.name}")
    return _page(site, base, *_switcher(base, view), _lead(view.description), *drawn, *_shown_in(site, view))


def flow_page(site: Site, base: Base, flow: Flow) -> Page:
    return _page(
        site,
        base,
        _lead(flow.description),
        Figure(sequence(flow, _architecture(base))),
        *_shown_in(site, flow),
    )


def component_page(site: Site, base: Base, component: Component) -> Page:
    architecture, name = _architecture(base), component.name
    outgoing, incoming = architecture.outgoing(name), architecture.incoming(name)
    talks_to = [(connection.target, connection) for connection in outgoing]
    used_by = [(connection.source, connection) for connection in incoming]
    neighbours = [*(source for source, _ in used_by), name, *(target for target, _ in talks_to)]
    notes = [note_card(site, base, note) for note in site.notes_about(base, component)]
    facts = [
        Fact("Kind", [ComponentKind(component.shown_kind)]),
        Fact("Technology", text(component.technology)),
        Fact("Binding", [Code(component.binding)] if component.binding else []),
        source_fact(site, base, component.path),
        Fact("Owns", pattern_links(site, base, component.owns), is_wide=True),
    ]
    return _page(
        site,
        base,
        _lead(component.description),
        Facts(facts),
        Figure(component_map(architecture, neighbours, title=f"Neighbours of {name}", focus=name)),
        *section("Talks to", "talks-to", _connections(site, base, talks_to)),
        *section("Used by", "used-by", _connections(site, base, used_by)),
        *section("Notes", "notes", Entries(notes)),
        *section("Views", "views", _cards(site.views_with(base, component))),
        *section("Flows", "flows", _cards(site.flows_through(base, component))),
    )


def components_page(site: Site, base: Base, _: None) -> Page:
    return _page(site, base, _component_table(site, base, base.components))


def views_page(site: Site, base: Base, _: None) -> Page:
    return _page(site, base, _cards(_architecture(base).views))


def flows_page(site: Site, base: Base, _: None) -> Page:
    return _page(site, base, _cards(_architecture(base).flows))


def _architecture(base: Base) -> Architecture:
    assert base.architecture, "The outline has these pages only for a base with a map."
    return base.architecture


def _page(site: Site, base: Base, *blocks: Element) -> Page:
    links = [PageLink(component, component.name) for component in site.components_with_missing_files[base]]
    message = [
        "Paths owned by ",
        *first_pieces(links, _MAX_NAMED_IN_BANNER, ", "),
        " are gone from the repository.",
    ]
    return Page(blocks, [Banner("outdated", "The map may be out of date", [Prose(message)])] if links else [])


def _shown_in(site: Site, subject: View | Flow) -> Elements:
    """The notes and pages that embed it."""
    cards = [
        note_card(site, site.knowledge.base_of[source], source)
        if isinstance(source, Note)
        else [PageLink(source, source.title)]
        for source in site.embeds.sources_showing(subject)
    ]
    return section("Shown in", "shown-in", Entries(cards))


def _lead(description: str) -> Prose:
    return Prose(text(description), is_lead=True)


def _switcher(base: Base, current: Hashable) -> Elements:
    views = [PageLink(view, view.name) for view in _architecture(base).views]
    return [Switcher([PageLink((base, "architecture"), "Whole system"), *views], current)] if views else []


def _map(site: Site, base: Base, names: Iterable[str], title: str) -> Elements:
    table = section("Components", "components", _component_table(site, base, names))
    if reason := _architecture(base).why_not_drawn(names):
        advice = "Each component's page has a map of its neighbours."
        return [Prose([f"This map is not drawn: {reason}. {advice}"], is_lead=True), *table]
    return [Figure(component_map(_architecture(base), names, title=title), list_title="Connections"), *table]


def _cards(subjects: Iterable[View | Flow]) -> Entries:
    cards: list[Text] = []
    for subject in subjects:
        title = subject.title if isinstance(subject, Flow) else subject.name
        cards.append([PageLink(subject, title), *detail(subject.description)])
    return Entries(cards)


def _component_table(site: Site, base: Base, names: Iterable[str]) -> Listing:
    def row(component: Component) -> Sequence[Text]:
        binding = detail("Binding ", Code(component.binding)) if component.binding else []
        return (
            [PageLink(component, component.name), *detail(component.description)],
            [ComponentKind(component.shown_kind), *detail(component.technology)],
            [*pattern_links(site, base, component.owns), *binding],
        )

    rows = [row(base.components[name]) for name in names if name in base.components]
    return Listing((Column("Component"), Column("Kind"), Column("Code and binding")), rows)


def _connections(site: Site, base: Base, connections: Iterable[tuple[str, Connection]]) -> Listing:
    """A table of connections, each given with the name of its other end."""

    def row(other: Component, connection: Connection) -> Sequence[Text]:
        places: list[Piece] = []
        for evidence in site.evidence_for(base, connection)[:_MAX_EVIDENCE]:
            link = file_link(site, base, evidence.path, evidence.line)
            places += link, Detail(with_code(evidence.description)), " "
        return (
            [PageLink(other, other.name), Detail([ComponentKind(other.shown_kind)])],
            text(connection.via),
            places or [Detail(["Not shown in the code: taken on trust."])],
        )

    columns = (Column("Component"), Column("Via", is_labelled=True), Column("In the code"))
    return Listing(columns, [row(base.components[name], connection) for name, connection in connections])
