"""The page of what the working tree changes against `compare_to`."""

from collections.abc import Iterator

from ..._model.base import Base
from ..._model.changes import Changes, FlowChange, StepChange
from ..._model.nodes import Code, Styled
from ..diagrams.changes import changed_flow
from ..elements import (
    Badge,
    ChangedStep,
    Detail,
    Element,
    Elements,
    Entries,
    Figure,
    ForgeLink,
    NoteLink,
    Page,
    Piece,
    Prose,
    Section,
    Text,
)
from ..site import Site
from .change_wording import (
    NO_CHANGE,
    Aside,
    ChangeWording,
    Name,
    Phrase,
    Topic,
    Words,
    field_edits,
    former_step,
    step_number,
)
from .pieces import badge, detail, finding_list, section

_MAX_PATHS = 10


def changes_page(site: Site, base: Base, _: None) -> Page:
    assert base.changes, "The outline has this page only where there is a revision to compare with."
    return Page(list(_blocks(site, base, base.changes)))


def _blocks(site: Site, base: Base, changes: Changes) -> Iterator[Element]:
    gaps = base.changed_gaps(site.findings)
    rewrites = [finding for finding in site.findings_in(base) if finding.rule == "rewritten-decision"]
    wording = ChangeWording(base, changes, gaps, rewrites, _MAX_PATHS, site.knowledge.successors)
    commit = ForgeLink(site.forges[base].commit(changes.merge_base), Code(changes.merge_base[:7]))
    yield Prose(["What has changed since ", commit, ", the merge base with ", Code(changes.revision), "."])
    if wording.is_empty:
        yield Prose([NO_CHANGE])
    yield from section("Rewritten decisions", "rewritten-decisions", _rewrites(wording))
    if changes.flows:
        flows = [_flow(base, changes, flow, number) for number, flow in enumerate(changes.flows, 1)]
        yield Section("Flows", "flows", flows)
    yield from map(_section, wording.topics())


def _section(topic: Topic) -> Section:
    entries = finding_list(topic.findings)
    if not topic.findings:
        entries = Entries([_marked(entry.mark, _text(entry.words)) for entry in topic.entries])
    return Section(topic.title, topic.anchor, [Figure(topic.draw()), entries] if topic.draw else [entries])


def _flow(base: Base, changes: Changes, change: FlowChange, number: int) -> Section:
    steps = [_step(step, f"flow-{number}-step-{position}") for position, step in enumerate(change.steps, 1)]
    blocks: Elements = [
        Prose(_text(field_edits(change.edits))),
        Figure(changed_flow(base, changes, change), steps),
    ]
    mark = Badge(change.mark, change.mark)
    return Section(
        f"Flow: {change.latest.title}", f"flow-{number}", blocks, level=3, key=change.new, badge=mark
    )


def _step(change: StepChange, anchor: str) -> ChangedStep:
    if change.mark == "unchanged":
        return ChangedStep(change.new_number, [change.latest.label], [], anchor)
    label = change.new.label if change.new else Styled("s", (change.latest.label,))
    text = _marked(change.mark, [label, *_text(former_step(change))])
    return ChangedStep(change.new_number, text, _marked(change.mark, [step_number(change)]), anchor)


def _rewrites(wording: ChangeWording) -> Entries:
    """Each finding after the title of its decision, which is a link unless that was deleted."""
    entries: list[Text] = []
    for finding in wording.rewrites:
        change = wording.note_changes[finding.path]
        title = NoteLink(change.new) if change.new else change.latest.title
        entries.append(
            [title, " ", *finding_list([finding]).items[0], *detail(*_text(wording.rest_of(finding)))]
        )
    return Entries(entries, "findings")


def _marked(mark: str, text: Text) -> Text:
    return [*badge(mark), " ", *text] if mark else text


def _text(words: Words) -> Text:
    return list(map(_piece, words))


def _piece(word: str | Name | Aside) -> Piece:
    if isinstance(word, str):
        return word
    if isinstance(word, Aside):
        return Detail(_text(word.words))
    return word.on_page or (f"“{word.text}”" if isinstance(word, Phrase) else Code(word.text))
