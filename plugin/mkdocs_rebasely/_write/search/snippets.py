"""Quotes the place in a document that best answers a query, for agents."""

import re
from collections.abc import Sequence

from .documents import Document
from .terms import QueryTerm, terms_of

_LENGTH = 240
_LEAD_IN = 70
# A long run of Japanese is cut up, or a match in it could only be placed at its start.
_PIECE = re.compile(r"\S{1,80}")


def best_snippet(document: Document, terms: Sequence[QueryTerm]) -> tuple[str, str]:
    """Part of the first block that has the most terms, and the heading that it stands under."""
    best, most = ("", ""), -1.0
    for section in document.sections:
        is_wanted = bool(_starts(section.title, terms))
        for text in (" ".join(each.split()) for each in section.blocks):
            starts = _starts(text, terms)
            if (count := len(starts) + 0.5 * is_wanted) > most:
                best, most = (_excerpt(text, starts), section.title), count
    return best


def _starts(text: str, terms: Sequence[QueryTerm]) -> list[int]:
    """Where each of the terms that the text has first stands."""
    pieces = [(found.start(), terms_of(found[0])) for found in _PIECE.finditer(text)]
    firsts = (next((at for at, own in pieces if any(map(term.share, own))), None) for term in terms)
    return [each for each in firsts if each is not None]


def _excerpt(text: str, starts: Sequence[int]) -> str:
    reach = _LENGTH - _LEAD_IN
    at = max(sorted(starts), key=lambda first: sum(0 <= each - first < reach for each in starts), default=0)
    start = max(min(at - _LEAD_IN, len(text) - _LENGTH), 0)
    start = (text.find(" ", start, at) + 1 or start) if start else 0
    end = start + _LENGTH
    if end < len(text) and (space := text.rfind(" ", end - 30, end)) > 0:
        end = space
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
