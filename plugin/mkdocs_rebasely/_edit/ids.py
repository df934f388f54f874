"""Makes ids from titles in any script, and numbers the titles of decisions."""

import re
import unicodedata

from .._model.notes import Note

_MAX_BYTES = 120


def kebab_case(text: str) -> str:
    """The words of a text in lower case, joined by hyphens. Those that would make it too long are dropped."""
    folded = unicodedata.normalize("NFC", re.sub("['’]", "", text).lower())
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in folded)
    whole = "-".join(spaced.split())
    start = f"{whole}-".encode()[: _MAX_BYTES + 1].decode(errors="ignore")
    return start.rpartition("-")[0] or start.rstrip("-")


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
