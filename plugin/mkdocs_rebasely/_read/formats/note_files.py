"""The steps of reading notes that all formats share."""

import posixpath
import unicodedata
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple, TypeVar

from ..._model.body import Body
from ..._model.format import GITHUB, Syntax
from ..._model.notes import Note
from ..._repo.problems import Problems, UnreadableError, past_limit
from ..._repo.text import MIB, decode, read_text
from ..markdown.frontmatter import ParsedFile, parse_document
from ..privacy.marks import PrivacyMark, read_privacy
from ..yaml.dates import parse_date
from ..yaml.fields import Fields
from .folder_format import BaseSource

T = TypeVar("T")


class Unread(NamedTuple):
    """A file that has no text."""

    reason: UnreadableError
    start: str | None
    """As much of its start as can be made out, or None if it can't be opened."""


Content = str | Unread

MAX_NOTES = 100_000


def read_files(
    source: BaseSource, read: Callable[..., T], jobs: Mapping[str, tuple[Hashable, ...]]
) -> list[T]:
    """Calls `read(content, path, *job)` for each path, with caching. Raises `UnreadableError` if too many."""
    if len(jobs) > MAX_NOTES:
        what = f"the number of notes, {len(jobs):,},"
        raise past_limit(what, f"{MAX_NOTES:,}", "Split them into several bases.")
    calls = [(_content(source, path), path, *job) for path, job in jobs.items()]
    # The base is in the key because notes and links are told apart by their identity.
    return [source.cache.get((source.base.name, read, *call), partial(read, *call)) for call in calls]


def _content(source: BaseSource, path: str) -> Content:
    try:
        return read_text(source.tree, path)
    except UnreadableError as error:
        with suppress(OSError):
            return Unread(error, decode(source.tree.read(path, MIB), errors="replace").replace("\0", ""))
        return Unread(error, None)


def privacy_of(content: Content, problems: Problems) -> PrivacyMark:
    """What a file says about publishing it. Where that is unknown, it reports why."""
    text = content.start if isinstance(content, Unread) else content
    mark = PrivacyMark("unknown", 1, "the file can't be opened") if text is None else read_privacy(text)
    if mark.privacy == "unknown":
        hint = (
            "Write `private: true` or `private: false` in valid frontmatter, and put an example in a fence."
        )
        problems.add(
            "held-back", mark.line, f"the note may be private, and is not published: {mark.doubt}", hint
        )
    return mark


def parse_note(
    content: Content, problems: Problems, known: Collection[str] | None = None, syntax: Syntax = GITHUB
) -> ParsedFile:
    """A file's frontmatter and text. One that can't be read is reported, and comes back empty."""
    with problems.catching():
        if isinstance(content, Unread):
            raise content.reason
        return parse_document(content, problems, known, syntax)
    return ParsedFile(None, Body(), is_damaged=True)


def stem(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.splitext(path)[0])


def reading_order(note: Note) -> tuple[int, str, str, str]:
    """A sort key: decisions by number, then the rest by title."""
    number = note.number.lstrip("0")
    return len(number) if note.number else 1000, number, note.title.casefold(), note.path


def read_date(fields: Fields, key: str) -> date | None:
    typed = fields.text(key)
    try:
        return parse_date(typed) if typed else None
    except ValueError as error:
        hint = "Write it as year-month-day, like 2026-10-31."
        fields.report("frontmatter", key, f"`{key}: {typed}` {error}", hint)
        return None
