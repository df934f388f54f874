"""The health page: stale notes, findings, and code that no concept describes."""

from collections.abc import Iterator, Sequence

from ..._model.architecture import Component
from ..._model.base import Base
from ..._model.findings import MAP_GAPS, SEVERITY_NOUNS
from ..._model.nodes import Code, Styled
from ..._model.notes import Note
from ..._model.truncate import plural
from ..elements import (
    Column,
    Day,
    Detail,
    Element,
    Elements,
    Entries,
    Folded,
    Listing,
    Meter,
    NoteLink,
    Page,
    PageLink,
    Prose,
    Section,
    Tallies,
    Text,
)
from ..site import Site
from .pieces import MAP_LACKS, commit_line, file_link, finding_list, freshness_details, joined, section
from .stale import first_sentence

_MAX_COMMITS = 3
_MAX_UNFOLDED_FILES = 5


def health_page(site: Site, base: Base, _: None) -> Page:
    stale, findings = site.stale_notes(base), site.findings_in(base)
    counts = [(len(stale), "Stale", "stale", "stale-notes")] if base.notebook else []
    if unknown := sum(freshness.state == "unknown" for freshness in base.history.freshness.values()):
        counts.append((unknown, "Freshness unknown", "stale", "stale-notes"))
    by_severity: list[Element] = []
    for severity, noun in SEVERITY_NOUNS.items():
        name = noun.capitalize()
        found, anchor = [finding for finding in findings if finding.severity is severity], f"{noun}s"
        counts.append((len(found), name if len(found) == 1 else f"{name}s", severity, anchor))
        by_severity += section(f"{name}s", anchor, finding_list(found), level=3)
    return Page(
        [
            Prose(["What needs attention, as of this build."], is_lead=True),
            Tallies(counts),
            *(
                [Section("Stale notes", "stale-notes", list(_stale_notes(site, base, stale, unknown)))]
                if base.notebook
                else []
            ),
            *section("Notes with only minor changes", "minor-changes", _minor_only(site, base)),
            *section(
                MAP_LACKS,
                "map-gaps",
                finding_list(finding for finding in findings if finding.rule in MAP_GAPS),
            ),
            Section("Findings", "findings", by_severity or [Prose(["The checks found nothing."])]),
            *_undescribed_code(site, base),
        ]
    )


def _stale_notes(site: Site, base: Base, stale: Sequence[Note], unknown: int) -> Iterator[Element]:
    def card(note: Note) -> Text:
        freshness = base.history.freshness[note.path]
        last: Text = [", the last on ", Day(freshness.changes[0].commit.day)] if freshness.changes else []
        sentence = first_sentence(site, note)
        return [
            NoteLink(note, has_preview=False),
            *([Detail([Styled("em", ("“", *sentence, "”"))])] if sentence else []),
            Detail([f"{plural(freshness.change_count, 'commit')} behind", *last]),
            *(Detail(commit_line(site, base, change.commit)) for change in freshness.changes[:_MAX_COMMITS]),
            *freshness_details(site, base, note),
            Detail([Code(base.review_command(note))]),
        ]

    if unknown:
        cause = "the history is not all there"
        if lacking := sum(base.state(note) == "unknown" for note in filter(base.lacks_a_symbol, base.notes)):
            cause = "a described symbol can't be found" + (f", or {cause}" if lacking < unknown else "")
        yield Prose([f"The freshness of {plural(unknown, 'note')} is unknown, because {cause}."])
    elif not stale:
        yield Prose(["No note is stale."])
    by_owner: dict[str, tuple[str, dict[Note, None]]] = {}
    for note in stale:
        for owner in note.owners or [""]:
            by_owner.setdefault(owner.casefold(), (owner, {}))[1][note] = None
    for number, (owner, notes) in enumerate(map(by_owner.__getitem__, sorted(by_owner)), 1):
        yield Section(owner or "No owner", f"owner-{number}", [Entries(list(map(card, notes)))], level=3)


def _minor_only(site: Site, base: Base) -> Entries:
    states = ((note, base.freshness(note)) for note in base.notes)
    notes = (
        note
        for note, freshness in states
        if freshness and freshness.state != "stale" and freshness.minor_changes
    )
    return Entries(
        [[NoteLink(note, has_preview=False), *freshness_details(site, base, note)] for note in notes]
    )


def _undescribed_code(site: Site, base: Base) -> Elements:
    def row(component: Component, files: Sequence[str], undescribed: Sequence[str]) -> Sequence[Text]:
        described = len(files) - len(undescribed)
        links = joined(file_link(site, base, path) for path in undescribed)
        return (
            [PageLink(component, component.name)],
            [Meter(100 * described // len(files)), f"{described} of {plural(len(files), 'file')}"],
            [Folded(plural(len(undescribed), "file"), links)]
            if len(undescribed) > _MAX_UNFOLDED_FILES
            else links,
        )

    rows = [row(*coverage) for coverage in site.coverage(base)]
    columns = (
        Column("Component"),
        Column("Described", is_labelled=True),
        Column("Not described", is_labelled=True),
    )
    verdict = [] if any(cells[2] for cells in rows) else [Prose(["Every owned file is described."])]
    return section(
        "Code that no concept describes", "undescribed-code", Listing(columns, rows, "files"), *verdict
    )
