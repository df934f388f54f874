"""The page of what the working tree changes against `compare_to`."""

from collections.abc import Iterable, Iterator

from ..._model.base import Base
from ..._model.changes import Changes, FieldEdit, FlowChange, NoteChange, StatusChange, StepChange
from ..._model.findings import Finding
from ..._model.nodes import Code, Styled
from ..diagrams.changes import changed_flow, changed_map
from ..elements import (
    Badge,
    ChangedStep,
    ComponentKind,
    Detail,
    Element,
    Elements,
    Entries,
    Figure,
    ForgeLink,
    NoteLink,
    Page,
    PageLink,
    Prose,
    Section,
    Text,
)
from ..site import Site
from .pieces import MAP_LACKS, badge, finding_list, first_pieces, freshness_details, section, stale_mark

NO_CHANGE = "No change to the notes, the map or the flows, nor to code that a concept describes."
UNTOUCHED_CONCEPTS = "Concepts whose code changed while the note did not"
_MAX_PATHS = 10


def changes_page(site: Site, base: Base, _: None) -> Page:
    assert base.changes, "The outline has this page only where there is a revision to compare with."
    return Page(list(_blocks(site, base, base.changes)))


def _blocks(site: Site, base: Base, changes: Changes) -> Iterator[Element]:
    def paths(files: Iterable[str]) -> list[Code]:
        return [Code(base.reported_path(each)) for each in files]

    commit = ForgeLink(site.forges[base].commit(changes.merge_base), Code(changes.merge_base[:7]))
    yield Prose(["What has changed since ", commit, ", the merge base with ", Code(changes.revision), "."])
    gaps = base.changed_gaps(site.findings)
    if changes.is_empty and not gaps:
        yield Prose([NO_CHANGE])
    rewrites = (each for each in site.findings_in(base) if each.rule == "rewritten-decision")
    yield from section("Rewritten decisions", "rewritten-decisions", _rewrites(base, changes, rewrites))
    if changes.flows:
        yield Section(
            "Flows", "flows", [_flow(base, changes, each, n) for n, each in enumerate(changes.flows, 1)]
        )
    drawn = [Figure(changed_map(base, changes))] if changes.components or changes.connections else []
    yield from section("Map", "map", Entries(list(_map_entries(changes))), *drawn)
    yield from section(MAP_LACKS, "map-gaps", finding_list(gaps))
    decisions = [_decision(site, each) for each in changes.decisions]
    yield from section("Decisions that changed status", "decisions", Entries(decisions))
    yield from section("Notes", "notes", Entries([_note(base, each) for each in changes.other_notes]))
    concepts: list[Text] = [
        [
            NoteLink(each.note),
            *stale_mark(base, each.note),
            Detail(first_pieces(paths(each.paths), _MAX_PATHS)),
            *freshness_details(site, base, each.note),
        ]
        for each in changes.untouched_concepts
    ]
    yield from section(UNTOUCHED_CONCEPTS, "concepts", Entries(concepts))
    why = Prose(["These files changed, but were invalid before or are now, wholly or in part."])
    yield from section(
        "Not compared", "not-compared", Entries([[each] for each in paths(changes.not_compared)], ""), why
    )


def _flow(base: Base, changes: Changes, change: FlowChange, number: int) -> Section:
    steps = [
        ChangedStep(each.new_number, _step(each), _summary(each), f"flow-{number}-step-{position}")
        for position, each in enumerate(change.steps, 1)
    ]
    blocks: Elements = [
        Prose(_edits(change.edits)),
        Figure(changed_flow(base, changes, change), steps),
    ]
    mark = Badge(change.mark, change.mark)
    return Section(
        f"Flow {change.latest.title}", f"flow-{number}", blocks, level=3, key=change.new, badge=mark
    )


def _rewrites(base: Base, changes: Changes, findings: Iterable[Finding]) -> Entries:
    """Each finding after the title of its decision, which is a link unless that was deleted."""
    by_path = {base.reported_path(each.latest.path): each for each in changes.notes}
    entries: list[Text] = []
    for finding in findings:
        change = by_path[finding.path]
        title = NoteLink(change.new) if change.new else change.latest.title
        entries.append([title, " ", *finding_list([finding]).items[0]])
    return Entries(entries, "findings")


def _summary(change: StepChange) -> Text:
    number = f" step {change.new_number}" if change.new else f" former step {change.old_number}"
    return [] if change.mark == "unchanged" else [*badge(change.mark), number]


def _step(change: StepChange) -> Text:
    if change.mark == "unchanged":
        return [change.latest.label]
    label = change.new.label if change.new else Styled("s", (change.latest.label,))
    if not (old := change.old):
        return [*badge(change.mark), " ", label]
    former = {"rerouted": f"{old.source} → {old.target}", "relabelled": _quoted(old.label)}
    return [
        *badge(change.mark),
        " ",
        label,
        Detail([f"was {former.get(change.mark, f'step {change.old_number}')}"]),
    ]


def _map_entries(changes: Changes) -> Iterator[Text]:
    for component in changes.components:
        name = PageLink(component.new, Code(component.latest.name))
        kind = ComponentKind(component.latest.kind)
        yield [*badge(component.mark), " Component ", name, " ", kind, *_edits(component.edits)]
    for connection in changes.connections:
        route = connection.latest
        ends: Text = [Code(route.source), " → ", Code(route.target), f" via {route.via}" if route.via else ""]
        yield [*badge(connection.mark), " Connection ", *ends, *_edits(connection.edits)]
    for view in changes.views:
        yield [*badge(view.mark), " View ", PageLink(view.new, Code(view.latest.name)), *_edits(view.edits)]


def _decision(site: Site, change: StatusChange) -> Text:
    note, successor = change.note, site.knowledge.successors.get(change.note)
    old, new = (badge(each or "no status") for each in (change.old, note.effective_status))
    by: Text = [" by ", NoteLink(successor)] if successor else []
    return [PageLink(note, note.title), ": ", *old, " → ", *new, *by]


def _note(base: Base, change: NoteChange) -> Text:
    former: Text = [", was ", Code(base.reported_path(change.former_path))] if change.former_path else []
    where = Detail([Code(base.reported_path(change.latest.path)), *former])
    return [*badge(change.mark), " ", NoteLink(change.new) if change.new else change.latest.title, where]


def _edits(edits: Iterable[FieldEdit]) -> Text:
    return [Detail([Code(each.field), f" from {_quoted(each.old)} to {_quoted(each.new)}"]) for each in edits]


def _quoted(value: str) -> str:
    return f"“{value}”" if value else "nothing"
