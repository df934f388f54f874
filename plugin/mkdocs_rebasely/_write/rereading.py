"""A stale note's passages and related notes, as JSON values and as lines of text."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import asdict

from .._model.passages import ChangedLine, Rereading
from .._model.truncate import first_few, plural, shortened

NO_PASSAGE = "No sentence of the note matches a changed line of code."
MAX_LINE_LENGTH = 300
MAX_SENTENCE_LENGTH = 600
MAX_PASSAGES, MAX_CHANGES = 3, 2
"""How many passages a summary shows of a note, and how many changes any text shows of a passage."""
_MAX_LISTED = 5
_LEAD_IN = 40


def rereading_record(rereading: Rereading, most: int | None = None) -> dict[str, Any]:
    """A rereading as JSON values. `most` limits the passages, and the changes of each."""
    return {
        "passages": [
            {
                "line": passage.line,
                "text": passage.text,
                "changes": list(map(_change_record, passage.changes[:most])),
            }
            for passage in rereading.passages[:most]
        ],
        "related": list(map(asdict, rereading.related)),
    }


def _change_record(change: ChangedLine) -> dict[str, str | int]:
    before, after = _cut_to_length(change.before, change.after)
    return {"path": change.path, "line": change.line, "before": before, "after": after}


def rereading_lines(rereading: Rereading, most: int | None = MAX_PASSAGES) -> Iterator[str]:
    """The first passages and related notes, or all for None. The lines are not yet safe to print."""
    passages, related = rereading.passages[:most], rereading.related[:most]
    if not passages:
        yield NO_PASSAGE
    for passage in passages:
        yield f"Line {passage.line}: {shortened(passage.text, MAX_SENTENCE_LENGTH)}"
        for change in passage.changes[:MAX_CHANGES]:
            yield f"    {change.path}:{change.line}"
            yield from (f"    {sign} {text}" for sign, text in signed_lines(change))
    if rest := rereading.passages[len(passages) :]:
        numbers = sorted({passage.line for passage in rest})
        where = f"line{'s' if len(numbers) > 1 else ''} {first_few(numbers, _MAX_LISTED)}"
        yield f"And {plural(len(rest), 'more passage')}, on {where}."
    for other in related:
        yield f'Read again: the {other.type} "{other.title}" ({other.path})'
    if ids := [other.id for other in rereading.related[len(related) :]]:
        yield f"And also {first_few(ids, _MAX_LISTED)}."


def signed_lines(change: ChangedLine) -> list[tuple[str, str]]:
    """What a line was and what it is, after `-` and `+`, without the indentation that both have."""
    sides = [side.expandtabs(4) for side in (change.before, change.after)]
    indent = min(len(side) - len(side.lstrip()) for side in sides if side)
    texts = _cut_to_length(sides[0][indent:], sides[1][indent:])
    return [(sign, text) for sign, text in zip("-+", texts, strict=True) if text]


def _cut_to_length(before: str, after: str) -> tuple[str, str]:
    """Of very long lines, as in generated code, the part where they start to differ."""
    if max(len(before), len(after)) <= MAX_LINE_LENGTH:
        return before, after
    shared = sum(1 for _ in takewhile(bool, map(str.__eq__, before, after)))
    start = max(shared - _LEAD_IN, 0)
    end = start + MAX_LINE_LENGTH

    def cut(text: str) -> str:
        return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")

    return cut(before), cut(after)
