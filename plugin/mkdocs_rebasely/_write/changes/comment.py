"""A change as a pull request comment."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.knowledge import Knowledge
from ..._model.truncate import plural
from ..._pages.kinds.change_wording import NO_CHANGE
from ..report import printable
from ..rereading import MAX_CHANGES, MAX_PASSAGES, MAX_SENTENCE_LENGTH, NO_PASSAGE, signed_lines
from .narration import Narrator, wording_of
from .stale_notes import STALE_NOTES, StaleNote, stale_notes_of

# GitHub takes 65,536 characters. Counting bytes is safe however it counts, and leaves room for a footer.
_MAX_BYTES = 64_000
# Mermaid's own limits, which a comment can't raise.
_MAX_SOURCE_LENGTH, _MAX_EDGES = 50_000, 500
_MAX_TEXT_LENGTH = 200
_FIRST_ENTRIES = 10
_SHORTENED = "\n_Shortened to fit a comment. `mkdocs-rebasely diff` prints it all as text or JSON._\n"


class _Need(IntEnum):
    """How much a piece of the comment is needed. Those with the highest value are left out first."""

    FINDING = 0
    OUTLINE = 1
    DIAGRAM = 2
    LATER_ENTRY = 3


def changes_as_markdown(knowledge: Knowledge, findings: Sequence[Finding], gaps: Sequence[Finding]) -> str:
    pieces = [piece for base in knowledge.bases for piece in _pieces(base, knowledge, findings, gaps)]
    kept, room, is_full = set(), _MAX_BYTES, False
    for need, index, text in sorted((need, index, text) for index, (need, text) in enumerate(pieces)):
        size = len(text.encode())
        # Text stops where it first runs out, or an entry could land under another's heading.
        is_full = is_full or (size > room and need is not _Need.DIAGRAM)
        if size <= room and not is_full:
            kept.add(index)
            room -= size
    comment = "".join(text for index, (_, text) in enumerate(pieces) if index in kept)
    return (comment + (_SHORTENED if len(kept) < len(pieces) else "")).strip()


def _pieces(
    base: Base, knowledge: Knowledge, findings: Sequence[Finding], gaps: Sequence[Finding]
) -> Iterator[tuple[_Need, str]]:
    """The parts of one base's comment, in order, each with how much it is needed."""
    narrator = Narrator(wording_of(base, findings, gaps), _literal, _literal)
    yield _Need.FINDING, f"\n## {narrator.heading()}\n\n"
    for index, finding in enumerate(map(narrator.rewrite, narrator.wording.rewrites)):
        # The words of this rule hold nothing of the user's that the narrator has not quoted.
        place = _literal(f"{finding.path}:{finding.line}")
        text = f"- **{finding.severity}** `{finding.rule}` {place}: {finding.message}. {finding.hint}\n"
        yield _Need.FINDING if index < _FIRST_ENTRIES else _Need.LATER_ENTRY, text
    if narrator.wording.is_empty:
        yield _Need.OUTLINE, f"{NO_CHANGE}\n"
    for index, stale in enumerate(stale_notes_of(base, knowledge)):
        heading = f"\n### {STALE_NOTES}\n\n" if index == 0 else ""
        text = heading + "".join(f"{line}\n" for line in _stale_note(stale, base))
        yield _Need.OUTLINE if index < _FIRST_ENTRIES else _Need.LATER_ENTRY, text
    for topic in narrator.topics():
        yield _Need.OUTLINE, f"\n### {topic.title}\n\n"
        diagram = topic.draw() if topic.draw else None
        if diagram and 0 < len(diagram.source) < _MAX_SOURCE_LENGTH and len(diagram.edges) < _MAX_EDGES:
            yield _Need.DIAGRAM, f"```mermaid\n{diagram.source}```\n\n"
        for index, entry in enumerate(topic.entries):
            text = narrator.line(entry.words)
            line = f"- **{entry.mark}** {text}\n" if entry.mark else f"- {text}\n"
            yield _Need.OUTLINE if index < _FIRST_ENTRIES else _Need.LATER_ENTRY, line


def _stale_note(stale: StaleNote, base: Base) -> Iterator[str]:
    note, rereading = stale
    yield f"- **{_literal(note.id)}** in {_literal(base.reported_path(note.path))}"
    if not rereading.passages:
        yield f"  - {NO_PASSAGE}"
    for passage in rereading.passages[:MAX_PASSAGES]:
        yield f"  - Line {passage.line}: {_literal(passage.text, MAX_SENTENCE_LENGTH)}"
        yield "    ```diff"
        # Each line starts with a sign, so none can close the fence.
        for change in passage.changes[:MAX_CHANGES]:
            yield printable(f"    @@ {change.path}:{change.line} @@")
            yield from (printable(f"    {sign} {text}") for sign, text in signed_lines(change))
        yield "    ```"
    if rest := rereading.passages[MAX_PASSAGES:]:
        yield f"  - {_literal(base.review_command(note))} shows {plural(len(rest), 'more passage')}."
    for related in rereading.related[:_FIRST_ENTRIES]:
        yield f"  - Read again: the {related.type} {_literal(related.id)}, {_literal(related.title)}"


def _literal(text: str, length: int = _MAX_TEXT_LENGTH) -> str:
    """A code span: the one place where a forge looks for no mention, link, issue number or emoji."""
    text = " ".join(text.split())
    text = printable(text if len(text) <= length else f"{text[:length]}…") or " "
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
