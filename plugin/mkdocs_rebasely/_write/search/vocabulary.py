"""Turns texts into numbers, which are far quicker to count than strings are."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from .phrases import SENTENCE_END, chunk_words, word_hash
from .terms import PLAIN_WORD, terms_of

_BREAK = "\0"
_END_HASH = word_hash(SENTENCE_END)


class Vocabulary(dict[str, tuple[bytes, bytes]]):
    """For each text with no spaces that it has read, the numbers of its terms and the hashes of its words."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        """The terms, in the order of their numbers."""

    def read(self, texts: Iterable[str]) -> tuple["array[int]", bytes]:
        """The numbers of the texts' terms, and the hashes of their words. Each text ends a sentence."""
        chunks = list(map(self.__getitem__, f" {_BREAK} ".join([*texts, ""]).split()))
        numbers, hashes = [chunk[0] for chunk in chunks], [chunk[1] for chunk in chunks]
        return array("I", b"".join(numbers)), b"".join(hashes)

    def __missing__(self, chunk: str) -> tuple[bytes, bytes]:
        if plain := PLAIN_WORD.fullmatch(chunk):
            word = plain[1].lower()
            hashes = word_hash(word) + _END_HASH if chunk[-1] == "." else word_hash(word)
            entry = self.numbers[word].to_bytes(4, sys.byteorder), hashes
        elif chunk == _BREAK:
            entry = b"", _END_HASH
        else:
            numbers = array("I", map(self.numbers.__getitem__, terms_of(chunk)))
            entry = numbers.tobytes(), b"".join(map(word_hash, chunk_words(chunk)))
        self[chunk] = entry
        return entry
