"""What reading notes takes in every format."""

import posixpath
import unicodedata
from collections.abc import Sized
from datetime import date

from .._model.notes import STATUSES, Note, Notebook
from .._model.spelling import Vocabulary
from .dates import parse_date
from .fields import Fields
from .problems import Problems, past_limit

MAX_NOTES = 100_000
KNOWN_STATUSES = Vocabulary(STATUSES)


def refuse_too_many(paths: Sized, folder: str) -> Notebook | None:
    """Past the limit, a notebook that holds only the finding."""
    if len(paths) <= MAX_NOTES:
        return None
    what = f"the number of notes, {len(paths):,},"
    error = past_limit(what, f"{MAX_NOTES:,}", "Split them into several bases.")
    return Notebook(folder, None, (), (), (error.finding(folder, "kb"),))


def stem(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.splitext(path)[0])


def reading_order(note: Note) -> tuple[int, str, str, str]:
    """Decisions by number, then the rest by title."""
    number = note.number.lstrip("0")
    return len(number) if note.number else 1000, number, note.title.casefold(), note.path


def read_status(typed: str) -> str:
    """A known word in any case or any spelling of "superseded"; else as typed."""
    if typed.lower() in STATUSES:
        return typed.lower()
    first_word = next(iter(typed.split()), "")
    return "superseded" if KNOWN_STATUSES.closest(first_word, 0.8) == "superseded" else typed


def read_date(fields: Fields, key: str, problems: Problems) -> date | None:
    typed = fields.text(key)
    try:
        return parse_date(typed) if typed else None
    except ValueError as error:
        hint = "Write it as year-month-day, like 2026-10-31."
        problems.add("frontmatter", fields.line_of(key), f"`{key}: {typed}` {error}", hint)
        return None
