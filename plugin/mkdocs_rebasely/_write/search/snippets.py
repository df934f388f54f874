"""Quotes the place in a document that best answers a query, for agents."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .documents import Document
from .phrases import has_phrase, phrase_words
from .query import MAX_TERMS, Query
from .terms import terms_of

_LENGTH = 240
_LEAD_IN = 70
# A long run of Japanese is cut up, or a match in it could only be placed at its start.
_PIECE = re.compile(r"\S{1,80}")
_remembered_terms = lru_cache(maxsize=1 << 16)(terms_of)


def best_snippet(document: Document, query: Query) -> tuple[str, str]:
    """Part of the first block that has the most phrases and terms, and the heading that it stands under."""
    best, most = ("", ""), -1.0
    for section in document.sections:
        is_wanted = bool(_starts(section.title, query) or _phrase_starts(section.title, query))
        for text in (" ".join(block.split()) for block in section.blocks):
            starts = _starts(text, query)
            phrases = _phrase_starts(text, query)
            if (count := MAX_TERMS * len(phrases) + len(starts) + 0.5 * is_wanted) > most:
                best, most = (_excerpt(text, phrases or starts), section.title), count
    return best


def _starts(text: str, query: Query) -> list[int]:
    """Where each of the terms that the text has first stands."""
    pieces = [(found.start(), _remembered_terms(found[0])) for found in _PIECE.finditer(text)]
    firsts = (next((at for at, own in pieces if any(map(term.share, own))), None) for term in query.terms)
    return [first for first in firsts if first is not None]


def _phrase_starts(text: str, query: Query) -> list[int]:
    """Where each of the phrases that the text has first stands."""
    starts = []
    for phrase in query.phrases:
        if has_phrase(text, phrase.words):
            placed = [
                (found.start(), word) for found in _PIECE.finditer(text) for word in phrase_words(found[0])
            ]
            words, size = tuple(word for _, word in placed), len(phrase.words)
            places = (start for at, (start, _) in enumerate(placed) if words[at : at + size] == phrase.words)
            starts.append(next(places, 0))
    return starts


def _excerpt(text: str, starts: Sequence[int]) -> str:
    reach = _LENGTH - _LEAD_IN
    at = max(
        sorted(starts), key=lambda first: sum(0 <= position - first < reach for position in starts), default=0
    )
    start = max(min(at - _LEAD_IN, len(text) - _LENGTH), 0)
    start = (text.find(" ", start, at) + 1 or start) if start else 0
    end = start + _LENGTH
    if end < len(text) and (space := text.rfind(" ", end - 30, end)) > 0:
        end = space
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
