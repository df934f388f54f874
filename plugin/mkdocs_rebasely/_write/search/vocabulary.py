"""Turns texts into numbers, which are far quicker to count than strings are."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count, starmap, zip_longest
from struct import Struct, unpack

from .phrases import SENTENCE_END, chunk_words, word_hash
from .terms import terms_of

NO_TERM = 0
_BREAK = "\0"
# Most of a text is such words, each of which is one term.
_PLAIN_WORD = re.compile(r"""["'(\[{]*([A-Za-z][a-z]*|[A-Z]+|[0-9]+)["'()\]}]*[,.:;]?""")
_pair = Struct("<II").pack
_END = _pair(NO_TERM, word_hash(SENTENCE_END))


class Vocabulary(dict[str, bytes]):
    """For each text with no spaces that it has read, the numbers of its terms and the hashes of its words.

    Looking up every word of a site is most of what indexing costs, so one lookup gives both. Numbers and
    hashes alternate, and zeros fill the gaps where there are more of one than of the other.
    """

    def __init__(self) -> None:
        super().__init__({_BREAK: _END})
        self.numbers: dict[str, int] = defaultdict(count(NO_TERM + 1).__next__)
        """The terms, in the order of their numbers."""

    def read(self, texts: Iterable[str]) -> tuple[tuple[int, ...], bytes]:
        """The numbers of the texts' terms, with `NO_TERM` among them, and the hashes of their words."""
        chunks = f" {_BREAK} ".join([*texts, ""]).split()
        both = array("I", b"".join(map(self.__getitem__, chunks)))
        return unpack(f"<{len(both) // 2}I", both[::2]), both[1::2].tobytes().replace(bytes(4), b"")

    def __missing__(self, chunk: str) -> bytes:
        if plain := _PLAIN_WORD.fullmatch(chunk):
            word = plain[1].lower()
            entry = _pair(self.numbers[word], word_hash(word))
            if chunk[-1] == ".":
                entry += _END
        else:
            numbers = map(self.numbers.__getitem__, terms_of(chunk))
            hashes = map(word_hash, chunk_words(chunk))
            entry = b"".join(starmap(_pair, zip_longest(numbers, hashes, fillvalue=0)))
        self[chunk] = entry
        return entry
