"""Checks of each note by itself and against the map, the files and their history."""

import posixpath
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from .._model.base import Base
from .._model.body import MIN_WORDS
from .._model.findings import Finding
from .._model.notes import FOLDERS, Note
from .._model.suggestions import Vocabulary


def unique_ids(base: Base) -> Iterator[Finding]:
    first: dict[str, Note] = {}
    for note in base.notes_with_index:
        if (other := first.setdefault(note.id, note)) is not note:
            message = f"the id `{note.id}` is used by both {other.path} and {note.path}"
            hint = "Rename one, and the links to it."
            yield note.finding("duplicate-id", note.line_of("id"), message, hint)


def titles(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        if not note.has_title and note.body.source:
            hint = "Start its text with a `# Title` line."
            yield note.finding("missing-title", 1, "the note has no title", hint)


def placement(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        if base.notebook and base.format.has_fixed_layout and note.type in FOLDERS:
            expected = f"{base.notebook.folder}/{FOLDERS[note.type]}"
            if posixpath.dirname(note.path).lower() != expected.lower():
                message = f"a {note.type} belongs right in {expected}/"
                hint = "Move it there, or change its `type`."
                yield note.finding("misplaced", note.line_of("type"), message, hint)


def components(base: Base) -> Iterator[Finding]:
    if base.architecture and base.architecture.is_damaged:
        return
    vocabulary = Vocabulary(base.components)
    for note in base.notes:
        if note.component and note.component not in base.components:
            message = f"`{note.component}` is not a component of system.yaml"
            hint = vocabulary.hint(note.component, "Add it to system.yaml, or remove `component`.")
            line = note.line_of("component")
            yield Finding("unknown-component", note.path, line, note.component, message, hint)


def described_code(base: Base) -> Iterator[Finding]:
    for note in base.notes_with_index:
        included = [pattern for pattern in note.describes if not pattern.is_exclusion]
        if base.format.has_fixed_layout and note.type == "concept" and not included and not note.is_damaged:
            message = "the concept does not say which code it describes, so it can't be found stale"
            yield note.finding("describes", note.line_of("describes"), message, "Add `describes: [src/...]`.")
        for pattern in included:
            if not (pattern.is_implied or base.has_files(pattern)):
                hint = base.moves.hint(pattern, note) or base.files.unmatched_hint(pattern)
                yield note.finding("describes", pattern.line, f"`{pattern.text}` matches no file", hint)


def review_dates(base: Base) -> Iterator[Finding]:
    # The latest date in any time zone, since the reviewer's is unknown.
    latest = (datetime.now(UTC) + timedelta(hours=14)).date()
    for note in base.notes:
        if note.reviewed and note.reviewed > latest:
            typed = f"{base.format.reviewed_key}: {note.reviewed}"
            message = f"`{typed}` is in the future, which hides changes to the code until then"
            hint = "Set it to the day on which the note was last checked."
            yield note.finding("reviewed-in-future", note.line_of("reviewed"), message, hint)


def doubtful_comments(base: Base) -> Iterator[Finding]:
    for note in base.notes_with_index:
        for span in note.body.doubtful_comments:
            message = f"the text from here to line {span.end_line} may be a comment, and is not published"
            hint = "Give each `%%` or `<!--` its partner, and put one that is no comment's in backticks."
            yield note.finding("held-back", span.line, message, hint)


def stubs(base: Base) -> Iterator[Finding]:
    for note in base.notes:
        if note.body.is_stub and not note.is_damaged:
            message = f"the note has fewer than {MIN_WORDS} words"
            yield note.finding("stub", 1, message, "Finish it, or merge it into another.")
