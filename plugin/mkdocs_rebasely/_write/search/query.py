"""Reads a query. search-query.js does the same in the browser."""

import re
from collections.abc import Iterator
from string import digits

from msgspec import Struct

from .phrases import phrase_words
from .terms import (
    JOINED_MARK,
    MAX_QUERY_LENGTH,
    OPERATOR,
    WORD,
    joined_terms,
    lower,
    parts_of,
    signed_terms,
    terms_of,
    without_accents,
)

MAX_TERMS = 32
WORDS_OF_A_PHRASE = 3
"""A phrase is ranked by this many of its longest words, since each one is a file to fetch."""
ENGLISH_ENDINGS = "ying ies ied ing ed es e s y"
CYRILLIC_ENDINGS = (
    "а я о е ы и у ю ь і є ом ем ои еи ам ям ах ях ов ев ами ями ью ою ею ів ові еві "
    "ия ии ию ие ием иеи иям иях иями ок ек ка ки ку ке кои кам ках ками "
    "ыи ая яя ое ее ые ого его ому ему ым им ых их ую юю ыми ими іи "
    "ть ти ет ит ут ют ат ят ать ять ить еть ает яет ают яют ал ала али ил ила или ати ити "
    "ется ится ются ятся ается яется аются яются аться яться иться та то те ът ата ите"
)
"""Word endings of Russian, Ukrainian and Bulgarian. They have no accents, as terms have none: й is и."""
FILLER = "a an the i we it is are do does can to of in on for and or how what why when where which"
"""The filler words of a question. In a small base they are rare enough to mislead the ranking."""
PREFIX_SHARE = 0.6
"""What a word that merely starts with the query counts for."""
QUOTED = '["“„«]([^"“”„«»]*)["“”»]'


class QueryTerm(Struct, frozen=True):
    text: str
    stem: str
    """Its forms, and the terms that it is a prefix of, all start with this."""
    forms: frozenset[str]
    """The terms that count in full: itself, with any ending."""
    is_prefix: bool = False
    twin: str = ""
    """One more term that counts in full: `e-mail` for `email`, and the reverse."""

    def share(self, term: str) -> float:
        """How much a term of the index counts for this one: nothing, if it does not match."""
        if term in self.forms or term == self.twin:
            return 1
        return PREFIX_SHARE if self.is_prefix and term.startswith(self.text) else 0


class Phrase(Struct, frozen=True):
    words: tuple[str, ...]
    terms: tuple[QueryTerm, ...]
    """Some of the terms that a document with the phrase has."""


class Query(Struct, frozen=True):
    terms: tuple[QueryTerm, ...]
    """Those outside quotation marks."""
    phrases: tuple[Phrase, ...]


def parse_query(text: str) -> Query:
    """Any text is a query. A quotation mark that is not closed, or holds no word, is just a sign."""
    pieces = re.split(QUOTED, without_accents(text.strip()[:MAX_QUERY_LENGTH]))
    chunks: list[str] = []
    phrases = []
    for position, piece in enumerate(pieces):
        if position % 2 and WORD.search(piece):
            phrases.append(_phrase(piece))
        else:
            chunks += piece.split()
    found = {term.text: term for chunk in chunks for term in _chunk_terms(chunk)}
    terms = [term for term in found.values() if term.text not in FILLER.split()]
    if not terms and not phrases:
        signs = dict.fromkeys(sign for chunk in chunks for sign in terms_of(chunk))
        terms = list(found.values() or map(_exact_term, signs))
    return Query(tuple(terms[:MAX_TERMS]), tuple(phrases[:MAX_TERMS]))


def word_term(word: str) -> QueryTerm:
    endings = ["", *(ENGLISH_ENDINGS if word[-1].isascii() else CYRILLIC_ENDINGS).split()]
    stems = {stem for stem in map(word.removesuffix, endings) if len(stem) > 2}
    if not stems:
        return _exact_term(word)
    forms = frozenset(stem + ending for stem in stems for ending in endings)
    return QueryTerm(word, min(stems, key=len), forms, True, JOINED_MARK + word if len(word) > 3 else "")


def _exact_term(text: str, *, is_prefix: bool = False, twin: str = "") -> QueryTerm:
    return QueryTerm(text, text, frozenset([text]), is_prefix, twin)


def _chunk_terms(chunk: str) -> Iterator[QueryTerm]:
    parts = []
    for unspaced, word in WORD.findall(chunk):
        if unspaced:
            yield from map(_unspaced_term, _character_pairs(unspaced))
        else:
            yield word_term(lower(word))
            parts += parts_of(word)
    for pair in joined_terms(parts, 2):
        # R2 is not the start of R25.
        yield _exact_term(pair, is_prefix=pair[-1] not in digits, twin=pair.removeprefix(JOINED_MARK))
    yield from map(_exact_term, signed_terms(chunk))


def _phrase(text: str) -> Phrase:
    terms: list[QueryTerm] = []
    for unspaced, word in WORD.findall(text):
        terms += map(_unspaced_term, _character_pairs(unspaced)) if unspaced else [_exact_term(lower(word))]
    longest = sorted(terms, key=lambda term: -len(term.text))[:WORDS_OF_A_PHRASE]
    signs = map(_exact_term, [*signed_terms(text), *OPERATOR.findall(text.strip(" .!?"))])
    words = " ".join(phrase_words(text)).strip(". ").split()
    return Phrase(tuple(words), (*longest, *signs))


def _character_pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(max(len(run) - 1, 1))]


def _unspaced_term(pair: str) -> QueryTerm:
    return _exact_term(pair, is_prefix=len(pair) == 1)
