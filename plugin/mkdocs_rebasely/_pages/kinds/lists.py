"""The pages that list notes: a base's lists, the map of notes, and the list of bases."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import SEVERITY_NOUNS, Severity
from ..._model.nodes import Styled
from ..._model.notes import Group, Note
from ..._model.truncate import plural, shortened
from ..elements import (
    Badge,
    Column,
    Detail,
    Entries,
    Listing,
    NoteLink,
    NoteList,
    Page,
    PageLink,
    Piece,
    Text,
    TypeDot,
)
from ..site import Site
from .pieces import badge, component_link, detail, joined, note_card, stale_mark, status_mark, text

_MAX_SUMMARY_LENGTH = 150
_FILTERS = ("status", "owner", "component", "freshness", "tag")
_OWNER = Column("Owner", is_labelled=True, is_optional=True)


def group_page(site: Site, base: Base, group: Group) -> Page:
    notes = site.notes_in(base, group)
    listing = (_decision_log if group.is_decision_log else _note_table)(site, base, notes)
    attributes = [_filter_attributes(base, note) for note in notes]
    return Page([NoteList(replace(listing, row_attributes=attributes), _FILTERS)])


def note_map_page(site: Site, base: Base, _: None) -> Page:
    graph, notes = site.graph, base.notes
    rows: list[Sequence[Text]] = [
        (
            note_card(site, base, note),
            [TypeDot(graph.hues[note.type]), note.type.capitalize()],
            text(" · ".join(target.title for target in graph.outgoing[note])),
        )
        for note in notes
    ]
    attributes = [
        {"id": f"note-{note.id}", "data-type": note.type, "data-links": links}
        | _filter_attributes(base, note)
        for note, links in zip(notes, graph.numbered_links(notes), strict=True)
    ]
    columns = (Column("Note"), Column("Type"), Column("Links to", is_labelled=True, is_filtered=False))
    types = sorted({note.type for note in notes})
    legend: list[Text] = [
        [TypeDot(graph.hues[note_type]), note_type.capitalize() or "Note"] for note_type in types
    ]
    if any(note.is_superseded for note in notes):
        legend.append([TypeDot(None), "Superseded"])
    return Page([NoteList(Listing(columns, rows, "links", attributes), ("type", *_FILTERS), legend)])


def bases_page(site: Site, _base: None, _subject: None) -> Page:
    def card(base: Base) -> Text:
        stale = len(site.stale_notes(base))
        mark: list[Piece] = [" ", Badge("stale", f"{stale} stale")] if stale else []
        for level in (Severity.ERROR, Severity.WARNING):
            found = [finding for finding in site.findings_in(base) if finding.severity is level]
            if count := sum(finding.rule != "stale" for finding in found):
                mark += " ", Badge(level, plural(count, SEVERITY_NOUNS[level]))
        components = f", {plural(len(base.components), 'component')}" if base.architecture else ""
        return [
            PageLink(base, base.name),
            *mark,
            *detail(site.knowledge.summary(base.index) if base.index else ""),
            Detail([Styled("strong", (plural(len(base.notes), "note") + components,))]),
        ]

    return Page([Entries(list(map(card, site.knowledge.bases)))])


def _note_table(site: Site, base: Base, notes: Sequence[Note]) -> Listing:
    def row(note: Note) -> Sequence[Text]:
        summary = shortened(site.knowledge.summary(note), _MAX_SUMMARY_LENGTH)
        name = [NoteLink(note, has_preview=False), *status_mark(note), *detail(summary)]
        return name, text(note.owner), component_link(base, note.component), badge(base.state(note))

    component = Column("Component", is_labelled=True, is_optional=True)
    return Listing(
        (Column("Note"), _OWNER, component, Column("Freshness", is_optional=True)), list(map(row, notes))
    )


def _decision_log(site: Site, base: Base, notes: Sequence[Note]) -> Listing:
    def row(note: Note) -> Sequence[Text]:
        successors = map(NoteLink, site.knowledge.all_successors(note))
        return (
            text(note.number),
            [NoteLink(note, hidden_length=_number_length(note)), *stale_mark(base, note)],
            badge(note.effective_status),
            text(note.owner),
            joined(successors, ", ") or text(note.superseded_by),
        )

    columns = (*map(Column, ("No.", "Decision", "Status")), _OWNER, Column("Superseded by", is_labelled=True))
    return Listing(columns, list(map(row, notes)), "log")


def _number_length(note: Note) -> int:
    """How much of a decision's title only repeats its number."""
    number = note.title.partition(" ")[0]
    rest = note.title.removeprefix(number).lstrip(" -–—")
    is_numbered = rest and note.number and number.rstrip(".:").lstrip("0") == note.number.lstrip("0")
    return len(note.title) - len(rest) if is_numbered else 0


def _filter_attributes(base: Base, note: Note) -> dict[str, str]:
    """The attributes of a note's row that the filters read. Several values have a line each."""
    values = (
        note.id,
        note.effective_status,
        "\n".join(note.owners),
        note.component,
        base.state(note),
        "\n".join(note.tags),
    )
    return {f"data-{name}": value for name, value in zip(("id", *_FILTERS), values, strict=True) if value}
