"""Ranks notes for a query. A query has no syntax, so any text is one."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..._model.knowledge import Knowledge
from ..._model.nodes import Heading
from ..._model.notes import Note
from ..._model.resolver import wiki_text

_MAX_QUERY_LENGTH = 1000
_MAX_TERMS = 32
_SNIPPET_LENGTH = 240
_LEAD_IN = 70
# Thai, kana, Han and Hangul, where a word's ends can't be told.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+)")
_LETTER = rf"[^\W_{_UNSPACED}]"
_ENDING = "(?:ying|ies|ied|ing|ed|es|[esy])"
# Agents ask whole questions, and in a small base such words are rare enough to mislead.
_FILLER = re.compile(
    "an?|the|i|we|it|is|are|do|does|can|to|of|in|on|for|and|or|how|what|why|when|where|which"
)


@dataclass(frozen=True, slots=True)
class Hit:
    note: Note
    snippet: str
    heading: str
    """The one that the snippet stands under."""


@dataclass(frozen=True, slots=True)
class Searchable:
    """A note's words without case or accents. They depend on no other note, so they can be cached."""

    names: str
    labels: str
    text: str

    @classmethod
    def of(cls, note: Note) -> "Searchable":
        facts = (note.component, note.owner, *(each.text for each in note.describes))
        labels = (
            *facts,
            *(value for _, value in note.details),
            *(each.text for each in note.body.anchors.values()),
        )
        blocks = (
            "".join(part if isinstance(part, str) else wiki_text(part, None) for part in block)
            for block in note.body.prose()
            if not isinstance(block, Heading)
        )
        return cls(*(_folded(_tidy(" ".join(each))) for each in ((note.title, note.id), labels, blocks)))


def search(
    knowledge: Knowledge, notes: Mapping[Note, Searchable], query: str, most: int
) -> tuple[list[Hit], int]:
    """The best hits, and how many notes match in all."""
    phrase = _folded(_tidy(query.strip()[:_MAX_QUERY_LENGTH]))
    if not phrase:
        return [], 0
    terms = _terms(phrase)
    ranked = _ranked(_scores(notes, terms, phrase), knowledge)
    return [_hit(note, terms, knowledge) for note in ranked[:most]], len(ranked)


def _terms(phrase: str) -> list[re.Pattern[str]]:
    patterns = []
    words = _WORD.findall(phrase)
    for unspaced, word in [each for each in words if not _FILLER.fullmatch(each[1])] or words:
        patterns += (
            [unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1))] if unspaced else [_word(word)]
        )
    # A query of punctuation alone is looked for as typed.
    return [re.compile(each) for each in list(dict.fromkeys(patterns))[:_MAX_TERMS] or [re.escape(phrase)]]


def _word(word: str) -> str:
    """A pattern for a word, its English inflections and, unless it is short, words that start with it."""
    stem = re.sub(rf"(?<=\w{{3}}){_ENDING}$", "", word)
    rest = rf"(?:{_ENDING}?(?!{_LETTER})|{word[len(stem) :]})" if len(word) > 2 else f"(?!{_LETTER})"
    # With the letters first, the search for them is quick.
    return f"{stem}(?<!{_LETTER}{stem}){rest}"


def _scores(
    notes: Mapping[Note, Searchable], terms: Sequence[re.Pattern[str]], phrase: str
) -> dict[Note, float]:
    """BM25, with more for a name or a heading, for having all the terms, and for the query as typed."""
    usual_length = sum(len(each.text) for each in notes.values()) / max(len(notes), 1) or 1
    found: dict[Note, list[float]] = {}
    for term in terms:
        weights = {}
        for note, each in notes.items():
            count = len(term.findall(each.text)) / (0.25 + 0.75 * len(each.text) / usual_length)
            weight = (
                count / (count + 1.2)
                + 1.5 * bool(term.search(each.names))
                + 0.5 * bool(term.search(each.labels))
            )
            if weight:
                weights[note] = weight
        rarity = math.log(1 + (len(notes) - len(weights) + 0.5) / (len(weights) + 0.5))
        for note, weight in weights.items():
            found.setdefault(note, []).append(weight * rarity)
    return {
        note: sum(weights)
        * len(weights)
        * (1.5 if phrase in notes[note].names or phrase in notes[note].text else 1)
        * (3 if phrase in (_folded(note.id), _folded(note.title)) else 1)
        * (1 if note.is_in_force and note.type != "index" else 0.5)
        for note, weights in found.items()
    }


def _ranked(scores: Mapping[Note, float], knowledge: Knowledge) -> list[Note]:
    """The notes by score, except that none stands above any of its successors."""
    places = {note: (-score, 0) for note, score in scores.items()}
    waiting = [(end, -math.inf, 0) for end in knowledge.predecessors if end not in knowledge.successors]
    while waiting:
        note, best, depth = waiting.pop()
        if note in scores:
            best = max(best, -scores[note])
            places[note] = (best, depth)
        waiting += ((each, best, depth + 1) for each in knowledge.predecessors.get(note, ()))
    return sorted(places, key=lambda note: (places[note], note.id))


def _hit(note: Note, terms: Sequence[re.Pattern[str]], knowledge: Knowledge) -> Hit:
    """Quotes the first block that has the most terms."""
    targets = knowledge.targets(note)
    best, most, heading = Hit(note, "", ""), -1.0, ""
    is_wanted = False
    for block in note.body.prose():
        if isinstance(block, Heading):
            heading = "" if block is note.body.title else block.text
            is_wanted = any(term.search(_folded(heading)) for term in terms)
            continue
        text = _tidy(
            "".join(part if isinstance(part, str) else wiki_text(part, targets.get(part)) for part in block)
        )
        folded = _folded(text)
        starts = [match.start() for term in terms if (match := term.search(folded))]
        if text and (count := len(starts) + 0.5 * is_wanted) > most:
            best, most = Hit(note, _excerpt(text, starts), heading), count
    return best


def _excerpt(text: str, starts: Sequence[int]) -> str:
    reach = _SNIPPET_LENGTH - _LEAD_IN
    at = max(sorted(starts), key=lambda first: sum(0 <= each - first < reach for each in starts), default=0)
    start = max(min(at - _LEAD_IN, len(text) - _SNIPPET_LENGTH), 0)
    start = (text.find(" ", start, at) + 1 or start) if start else 0
    end = start + _SNIPPET_LENGTH
    if end < len(text) and (space := text.rfind(" ", end - 30, end)) > 0:
        end = space
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _folded(text: str) -> str:
    """The text without case or accents. It keeps its length, so that positions in it hold for both."""
    return text.lower() if text.isascii() else "".join(map(_folded_character, text))


@cache
def _folded_character(character: str) -> str:
    is_alphabet = character < "\u0530" or "\u1e00" <= character < "\u2000"
    return (unicodedata.normalize("NFD", character) if is_alphabet else character).casefold()[0]
