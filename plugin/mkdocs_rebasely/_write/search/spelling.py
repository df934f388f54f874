"""Finds the words that a mistyped one may stand for, as search-spelling.js does."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from .query import QueryTerm

MIN_TYPO_LENGTH = 4
"""The shortest word that is corrected. A shorter one is one letter away from too many others."""
MAX_CORRECTIONS = 3
SPELLING_MARK = "?"
_MAX_WORD_LENGTH = 40


def spelling_keys(word: str) -> set[str]:
    """Each two of the first three letters. Words that are one typo apart have a key in common."""
    return {word[:2], word[1:3], word[0] + word[2]}


def is_word(term: str) -> bool:
    """Whether a typo may be corrected to it."""
    return term[0].isalpha() and 3 <= len(term) <= _MAX_WORD_LENGTH


def words_by_key(words: Iterable[str]) -> dict[str, list[str]]:
    starting = defaultdict(list)
    for word in words:
        starting[word[:3]].append(word)
    by_key: dict[str, list[str]] = defaultdict(list)
    for start, own in starting.items():
        for key in spelling_keys(start):
            by_key[key] += own
    return by_key


def may_be_mistyped(term: QueryTerm, *, starts_a_word: bool) -> bool:
    """Whether a term that no document has is worth correcting.

    The start of a word must be longer, since it is more often unfinished than mistyped.
    """
    return term.text[0].isalpha() and len(term.text) >= MIN_TYPO_LENGTH + starts_a_word


def corrections(term: QueryTerm, counts: Mapping[str, int], *, starts_a_word: bool) -> list[str]:
    """The commonest words that are one typo away or, failing that, whose start is one typo from the stem."""
    found = [word for word in counts if is_one_typo(term.text, word)]
    if not found and not starts_a_word and (size := len(term.stem)) > MIN_TYPO_LENGTH:
        ends = (size - 1, size, size + 1)
        found = [word for word in counts if any(is_one_typo(term.stem, word[:end]) for end in ends)]
    return sorted(found, key=lambda word: (-counts[word], word))[:MAX_CORRECTIONS]


def is_one_typo(typed: str, word: str) -> bool:
    """Whether one letter is missing, extra, wrong or swapped with the next. Another number is no typo."""
    if abs(len(typed) - len(word)) > 1 or typed == word:
        return False
    at = 0
    while typed[at : at + 1] == word[at : at + 1]:
        at += 1
    ours, theirs = typed[at:], word[at:]
    is_swap = ours[:2] == theirs[:2][::-1] and ours[2:] == theirs[2:]
    is_near = is_swap or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
    return is_near and re.sub("[^0-9]", "", typed) == re.sub("[^0-9]", "", word)
