"""Splits texts and queries into terms. search-terms.js does the same in the browser."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

MAX_QUERY_LENGTH = 1000
MAX_TERMS = 32
UNSPACED = "\u0e00-\u0e7f\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Thai, kana, Han and Hangul, where a word's ends can't be told."""
VOWEL_SIGNS = "\u0900-\u0963\u0970-\u0dff"
"""Those of Indic scripts, which count as no letters."""
ACCENTS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f"
ENDINGS = ("ying", "ies", "ied", "ing", "ed", "es", "e", "s", "y")
FILLER = "a an the i we it is are do does can to of in on for and or how what why when where which"
"""Agents ask whole questions, and in a small base such words are rare enough to mislead."""
PREFIX_SHARE = 0.6
"""What a word that merely starts with the query counts for."""

_WORD = re.compile(rf"([{UNSPACED}]+)|((?:[^\W_{UNSPACED}]|[{VOWEL_SIGNS}])+)")
# Most of a text is such words, each of which is one term.
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z0-9]*[,.]?")
_ACCENT = re.compile(f"[{ACCENTS}]")
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_OPERATOR = re.compile(r"[-=<>!&|?+*:.%^~/]{2,}")
_ENDING = re.compile(rf"(?<=...)(?:{'|'.join(ENDINGS)})$")


class QueryTerm(Struct, frozen=True):
    text: str
    stem: str
    """All the terms that it matches start with this."""
    is_prefix: bool

    def share(self, term: str) -> float:
        """How much a term of the index counts for this one: nothing, if it does not match."""
        if term == self.text:
            return 1
        if not (self.is_prefix and term.startswith(self.stem)):
            return 0
        return 1 if term[len(self.stem) :] in ("", *ENDINGS) else PREFIX_SHARE * term.startswith(self.text)


@lru_cache(maxsize=1 << 17)
def terms_of(chunk: str) -> tuple[str, ...]:
    """The terms of a text with no spaces: its words, their parts, and each two parts that stand together."""
    if _PLAIN_WORD.fullmatch(chunk):
        return (chunk.rstrip(",.").lower(),)
    chunk = _without_accents(chunk)
    terms, parts = _OPERATOR.findall(chunk), []
    for unspaced, word in _WORD.findall(chunk):
        if unspaced:
            # With the last character alone, each one starts a term.
            terms += (unspaced[at : at + 2] for at in range(len(unspaced)))
        else:
            own = _parts(word)
            terms += own if len(own) == 1 else (*own, _lower(word))
            parts += own
    return (*terms, *_pairs(parts)) or (chunk,)


def query_terms(query: str) -> list[QueryTerm]:
    """A query has no syntax, so any text is one."""
    chunks = _without_accents(query.strip()[:MAX_QUERY_LENGTH]).split()
    found = list(dict.fromkeys(term for chunk in chunks for term in _wanted(chunk)))
    telling = [each for each in found if each.text not in FILLER.split()]
    signs = [QueryTerm(term, term, False) for chunk in chunks for term in terms_of(chunk)]
    return (telling or found or list(dict.fromkeys(signs)))[:MAX_TERMS]


def name_term(text: str) -> str:
    """The one term that stands for a whole id or title. No other starts with a space."""
    words = _WORD.findall(_lower(_without_accents(text.strip()[:MAX_QUERY_LENGTH])))
    return " " + " ".join(map("".join, words))


def _wanted(chunk: str) -> Iterator[QueryTerm]:
    parts = []
    for unspaced, word in _WORD.findall(chunk):
        if unspaced:
            pairs = (unspaced[at : at + 2] for at in range(max(len(unspaced) - 1, 1)))
            yield from (QueryTerm(each, each, len(each) == 1) for each in pairs)
        else:
            yield QueryTerm(text := _lower(word), _ENDING.sub("", text), len(text) > 2)
            parts += _parts(word)
    yield from (QueryTerm(each, each, True) for each in _pairs(parts))


def _parts(word: str) -> list[str]:
    return [_lower(each) for each in _HUMP.split(word)]


def _pairs(parts: list[str]) -> Iterator[str]:
    """The mark sorts them apart from the words, so that a search for a word need not fetch them."""
    return (f"~{first} {second}" for first, second in pairwise(parts))


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def _lower(text: str) -> str:
    return text.lower().replace("ß", "ss").replace("ς", "σ")
