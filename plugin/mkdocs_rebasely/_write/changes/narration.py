"""A change as lines of text: for the terminal, and for the pull request comment to lay out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ..._model.base import Base
from ..._model.changes import FlowChange
from ..._model.findings import Finding
from ..._model.knowledge import Knowledge
from ..._pages.diagrams.changes import changed_flow
from ..._pages.kinds.change_wording import (
    NO_CHANGE,
    Aside,
    ChangeWording,
    Entry,
    Name,
    Phrase,
    Topic,
    Words,
    field_edits,
    former_step,
    step_ends,
    step_number,
)
from ..report import as_text, printable
from ..rereading import rereading_lines
from .stale_notes import STALE_NOTES, stale_notes_of

_MAX_PATHS = 3


class Narrator(Struct, frozen=True):
    """Writes one base's changes as text. The two functions quote each piece of the user's text."""

    wording: ChangeWording
    quote_name: Callable[[str], str]
    quote_phrase: Callable[[str], str]

    def heading(self) -> str:
        base, changes = self.wording.base, self.wording.changes
        where = f" in {self.quote_name(base.name)}" if base.name else ""
        commit, revision = map(self.quote_name, (changes.merge_base[:7], changes.revision))
        return f"Changes{where} since {commit}, the merge base with {revision}"

    def topics(self) -> Iterator[Topic]:
        yield from map(self._flow, self.wording.changes.flows)
        yield from self.wording.topics()

    def line(self, words: Words) -> str:
        return "".join(map(self._word, words))

    def rewrite(self, finding: Finding) -> Finding:
        """The finding about a rewritten decision, with what else became of it."""
        rest = self.line(self.wording.rest_of(finding))
        return replace(finding, message=f"{finding.message} ({rest})") if rest else finding

    def _word(self, word: str | Name | Aside) -> str:
        match word:
            case Phrase():
                return self.quote_phrase(word.text)
            case Name():
                return self.quote_name(word.text)
            case Aside():
                return f"{word.before}{self.line(word.words)}{word.after}"
        return word.replace("→", "->")

    def _flow(self, flow: FlowChange) -> Topic:
        entries = [Entry(field_edits([edit]), "changed") for edit in flow.edits]
        for step in flow.marked_steps:
            words = [f"{step_number(step)}, ", *step_ends(step.latest), ": ", Phrase(step.latest.label)]
            # The number of a removed step already says what it was.
            entries.append(Entry([*words, *former_step(step)] if step.new else words, step.mark))
        title = f"Flow {self.quote_phrase(flow.latest.title)} ({flow.mark})"
        return Topic(title, "", entries, partial(changed_flow, self.wording.base, self.wording.changes, flow))


def wording_of(base: Base, findings: Sequence[Finding], gaps: Sequence[Finding]) -> ChangeWording:
    assert base.changes
    rewrites = [finding for finding in findings if finding.base == base.name]
    return ChangeWording(base, base.changes, base.changed_gaps(gaps), rewrites, _MAX_PATHS)


def changes_as_text(knowledge: Knowledge, findings: Sequence[Finding], gaps: Sequence[Finding]) -> str:
    paragraphs: list[list[str]] = []
    rewrites: list[Finding] = []
    for base in knowledge.bases:
        narrator = Narrator(wording_of(base, findings, gaps), str, '"{}"'.format)
        paragraphs.append([narrator.heading()])
        rewrites += map(narrator.rewrite, narrator.wording.rewrites)
        if narrator.wording.is_empty:
            paragraphs[-1].append(NO_CHANGE)
        if stale_notes := stale_notes_of(base, knowledge):
            paragraphs.append([STALE_NOTES])
        for note, rereading in stale_notes:
            paragraphs[-1].append(f"  {note.id}  {base.reported_path(note.path)}")
            paragraphs[-1] += (f"    {line}" for line in rereading_lines(rereading))
        for topic in narrator.topics():
            paragraphs.append([topic.title])
            for entry in topic.entries:
                mark = f"{entry.mark:<11}" if entry.mark else ""
                paragraphs[-1].append(f"  {mark}{narrator.line(entry.words)}")
    shown = ["\n".join(map(printable, lines)) for lines in paragraphs]
    return "\n\n".join(filter(None, [*shown, "\n".join(map(as_text, rewrites))]))
