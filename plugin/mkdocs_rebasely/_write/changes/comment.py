"""A change as a pull request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from ..._model.base import Base
from ..._model.findings import Finding
from ..._pages.kinds.change_wording import NO_CHANGE
from ..report import printable
from .narration import Narrator, wording_of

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


def changes_as_markdown(bases: Iterable[Base], findings: Sequence[Finding], gaps: Sequence[Finding]) -> str:
    pieces = [piece for base in bases for piece in _pieces(base, findings, gaps)]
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


def _pieces(base: Base, findings: Sequence[Finding], gaps: Sequence[Finding]) -> Iterator[tuple[_Need, str]]:
    """The parts of one base's comment, in order, each with how much it is needed."""
    narrator = Narrator(wording_of(base, gaps), _literal, _literal)
    yield _Need.FINDING, f"\n## {narrator.heading()}\n\n"
    for index, finding in enumerate(finding for finding in findings if finding.base == base.name):
        # The words of this rule hold nothing of the user's.
        place = _literal(f"{finding.path}:{finding.line}")
        text = f"- **{finding.severity}** `{finding.rule}` {place}: {finding.message}. {finding.hint}\n"
        yield _Need.FINDING if index < _FIRST_ENTRIES else _Need.LATER_ENTRY, text
    if narrator.wording.is_empty:
        yield _Need.OUTLINE, f"{NO_CHANGE}\n"
    for topic in narrator.topics():
        yield _Need.OUTLINE, f"\n### {topic.title}\n\n"
        diagram = topic.draw() if topic.draw else None
        if diagram and 0 < len(diagram.source) < _MAX_SOURCE_LENGTH and len(diagram.edges) < _MAX_EDGES:
            yield _Need.DIAGRAM, f"```mermaid\n{diagram.source}```\n\n"
        for index, entry in enumerate(topic.entries):
            text = narrator.line(entry.words)
            line = f"- **{entry.mark}** {text}\n" if entry.mark else f"- {text}\n"
            yield _Need.OUTLINE if index < _FIRST_ENTRIES else _Need.LATER_ENTRY, line


def _literal(text: str) -> str:
    """A code span: the one place where a forge looks for no mention, link, issue number or emoji."""
    text = " ".join(text.split())
    text = printable(text if len(text) <= _MAX_TEXT_LENGTH else f"{text[:_MAX_TEXT_LENGTH]}…") or " "
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
