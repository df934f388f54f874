"""Checks of the numbers and the supersession of decisions."""

import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from .._model.base import Base
from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.status import NOT_ACCEPTED, RETIRED, STATUSES, SUPERSEDED, UNKNOWN
from .._model.suggestions import Vocabulary

MAX_LOOP_IDS = 6


def unique_numbers(base: Base) -> Iterator[Finding]:
    first: dict[tuple[str, str], Note] = {}
    for note in base.notes:
        # In other formats each folder of records may count for itself.
        series = note.group if base.format.has_fixed_layout else posixpath.dirname(note.path)
        other = first.setdefault((series, note.number.lstrip("0")), note) if note.number else note
        if other.id != note.id:
            message = f"the number {note.number} is used by both {other.path} and {note.path}"
            yield note.finding("duplicate-number", 1, message, "Give the later one the next free number.")


def successors(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    decisions = Vocabulary(note.id for note in base.notes if note.type == "decision")
    hints, is_in_words = base.format.hints, base.format.has_status_in_text
    for note in base.notes:
        successor, line = knowledge.successors.get(note), note.line_of("superseded-by")
        what = "decision" if note.type == "decision" else "note"
        # Other formats may name a successor in words, or by its web address.
        says_by_what = note.superseded_by or (is_in_words and "superseded-by" in note.lines)
        if note.status == SUPERSEDED and not (says_by_what or note.has_private_successor or note.is_damaged):
            message = f"the {what} is superseded, but does not say by what"
            finding = note.finding("supersession", note.line_of("status"), message, hints.name_successor)
            # A plan can be overtaken by events, with nothing in its place.
            yield finding if note.type == "decision" else replace(finding, level=Severity.INFO)
        if note.superseded_by and note.status not in ("", SUPERSEDED, *(RETIRED if is_in_words else ())):
            claim = f"is superseded by `{note.superseded_by}`" if is_in_words else "names a successor"
            message = f"the {what} {claim}, but its status is `{note.status}`"
            yield note.finding("decision-status", note.line_of("status"), message, hints.match_status)
        needs_a_decision = base.format.has_fixed_layout and note.type == "decision"
        if note.superseded_by and not successor:
            message = f"the successor `{note.superseded_by}` does not exist"
            hint = decisions.hint(note.superseded_by, hints.correct_successor)
            yield note.finding("supersession", line, message, hint)
        elif successor and needs_a_decision and successor.type != "decision":
            message = f"the successor `{successor.id}` is a {successor.type}, not a decision"
            yield note.finding("supersession", line, message, "Name the decision that replaces it.")
        elif successor and successor.effective_status.lower() in NOT_ACCEPTED:
            message = f"the successor `{successor.id}` is {successor.status}, so no decision is in force"
            hint = "Accept the successor, or keep this one accepted until then."
            yield note.finding("decision-status", line, message, hint)


def unread_claims(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    """The statuses that can't be read, and the claims to replace a note that is nowhere."""
    if not base.format.has_status_in_text:
        return
    for note in base.notes:
        if note.effective_status == UNKNOWN and not note.translation_of:
            message = "the decision's status can't be read, so it does not count as in force"
            hint = f"Give it one plain word under `## Status`: {', '.join(STATUSES)}."
            yield note.finding("unknown-status", note.line_of("status"), message, hint)
        for link in note.supersedes:
            target = knowledge.resolver.target(link, note, base)
            if not isinstance(target, Note):
                message = f"it supersedes `{link.target}`, which is no note of this site"
                finding = note.finding("supersession", link.line, message, "Link to that record's file.")
                yield replace(finding, level=Severity.INFO)


def loops(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    """Reports each loop of supersession once, at the first of its members."""
    seen: set[Note] = set()
    for start in knowledge.successors:
        walk: list[Note] = []
        note = start
        while note not in seen and note in knowledge.successors and note not in knowledge.chain_ends:
            seen.add(note)
            walk.append(note)
            note = knowledge.successors[note]
        if note in walk and knowledge.base_of[note] is base:
            ids = [member.id for member in walk[walk.index(note) :]]
            shown = [*ids[:MAX_LOOP_IDS], "...", note.id] if len(ids) > MAX_LOOP_IDS else [*ids, note.id]
            message = f"supersession goes round in a loop: {' -> '.join(shown)}"
            hint = base.format.hints.end_loop
            yield note.finding("supersession", note.line_of("superseded-by"), message, hint)
