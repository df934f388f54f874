"""The steps of reading notes that all formats share."""

import posixpath
import unicodedata
from collections.abc import Callable, Mapping
from datetime import date
from typing import TypeVar

from .._model.base import Base
from .._model.notes import Note
from .cache import BuildCache
from .dates import parse_date
from .fields import Fields
from .problems import UnreadableError, past_limit
from .text import read_text
from .tree import Tree

T = TypeVar("T")

MAX_NOTES = 100_000


def parse_files(
    tree: Tree,
    base: Base,
    cache: BuildCache,
    parse: Callable[[str, str, str], T],
    arguments: Mapping[str, str],
) -> dict[str, T | UnreadableError]:
    """The result of `parse(text, path, argument)` for each path. Raises `UnreadableError` for too many."""
    if len(arguments) > MAX_NOTES:
        what = f"the number of notes, {len(arguments):,},"
        raise past_limit(what, f"{MAX_NOTES:,}", "Split them into several bases.")
    results: dict[str, T | UnreadableError] = {}
    jobs = {}
    for path, argument in arguments.items():
        try:
            # Notes and links are told apart by identity, so two bases must never share a cached result.
            jobs[path] = (base.name, parse, read_text(tree, path), path, argument)
        except UnreadableError as error:
            results[path] = error
    results |= zip(jobs, cache.get_all(_attempt, list(jobs.values())), strict=True)
    return {path: results[path] for path in arguments}


def _attempt(_base_name: str, parse: Callable[..., T], *arguments: str) -> T | UnreadableError:
    try:
        return parse(*arguments)
    except UnreadableError as error:
        return error


def stem(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.splitext(path)[0])


def reading_order(note: Note) -> tuple[int, str, str, str]:
    """Decisions by number, then the rest by title."""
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
