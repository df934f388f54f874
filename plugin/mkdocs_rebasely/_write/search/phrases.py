"""Finds quoted phrases, as search-phrases.js does.

Only its text shows that a document has a phrase. So that a browser need not fetch every document with the
phrase's words, it gets a filter: an entry for each two words that stand together, which says where.
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from struct import pack, unpack
from zlib import crc32

from .documents import Document
from .terms import SPACED_WORD, UNSPACED, lower, without_accents

SENTENCE_END = "."
"""A sentence's end counts as a word, so that "cold start" is not found in "It was cold. Start again."."""
PAIR_BITS, PLACE_BITS = 0x7FF80000, 0x0007FFFF
"""An entry of the filter has some bits of the key of two words, and their place."""
_ENTRIES_IN_A_BUCKET = 4000

# The v of v2.14 is a word of its own, and the signs of C++ and C# are part of theirs.
_PHRASE_WORD = re.compile(
    rf"([{UNSPACED}]|v(?=[0-9]+\.[0-9])|{SPACED_WORD}(?:\+\+|#(?![a-z0-9]))?)"
    r"|[.!?][\"')”’]?$|。"
)


def phrase_words(text: str) -> list[str]:
    return [word for chunk in text.split() for word in _remembered_words(chunk)]


def has_phrase(text: str, words: Sequence[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(phrase_words(text))} "


def texts_of(document: Document) -> Iterator[str]:
    """The texts in which a phrase can stand. None runs from one into the next."""
    yield from (document.title, *document.names, *document.labels)
    for section in document.sections:
        yield section.title
        yield from section.blocks


def chunk_words(chunk: str) -> list[str]:
    """The words of a text with no spaces."""
    return [word or SENTENCE_END for word in _PHRASE_WORD.findall(lower(without_accents(chunk)))]


_remembered_words = lru_cache(maxsize=1 << 16)(chunk_words)


def word_hash(word: str) -> int:
    """A word's 32-bit hash. It is odd, so that no run of four zero bytes lies within hashes."""
    return crc32(word.encode()) | 1


def phrase_filter(documents: Sequence[bytes]) -> list[bytes]:
    """The buckets of the filter, from the hashes of each document's words.

    The key of two words mixes their hashes, and its lowest bits choose the bucket. The place is the
    document's number and, in the bits that this leaves, the position in the document.
    """
    size = 1 << (sum(map(len, documents)) // 4 // _ENTRIES_IN_A_BUCKET).bit_length()
    buckets = [array("I") for _ in range(size)]
    longest, shift = max(map(len, documents), default=0) // 4, len(documents).bit_length()
    positions = pack(f"<{longest}I", *(position << shift & PLACE_BITS for position in range(longest)))
    for number, hashes in enumerate(documents):
        # One long integer holds 32 bits for each word, so that one operation does the work for all of them.
        length, count = len(hashes), len(hashes) // 4
        words, ones = int.from_bytes(hashes, "little"), int.from_bytes(b"\1\0\0\0" * count, "little")
        keys = words ^ (words >> 33)
        entries = keys & ones * PAIR_BITS | int.from_bytes(positions[:length], "little") | ones * number
        chosen = unpack(f"<{count}I", (keys & ones * (size - 1)).to_bytes(length, "little"))
        for bucket, entry in zip(chosen, array("I", entries.to_bytes(length, "little")), strict=True):
            buckets[bucket].append(entry)
    return [bucket.tobytes() for bucket in buckets]
