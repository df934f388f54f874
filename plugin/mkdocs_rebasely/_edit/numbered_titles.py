"""Reads and writes the number at the start of a decision's title."""

import re

from .._model.notes import Note


def numbered_start(title: str, number: str) -> re.Match[str] | None:
    """A title's start, such as `7. ` or `ADR-007: `, if it has this number."""
    found = re.match(r"\D{0,5}?(?P<number>[0-9]{1,9})(?:[.:]|\s+[-–—])?(?:\s+|$)", title)
    return found if found and number and int(found["number"]) == int(number) else None


def padded_like(model: str, number: str) -> str:
    return str(int(number)).zfill(len(model) if model.startswith("0") else 0)


def title_prefix(model: Note, number: str) -> str:
    """How the title of a decision with this number starts, in the style of another."""
    found = numbered_start(model.title, model.number)
    return found[0].replace(found["number"], padded_like(found["number"], number)) if found else ""
