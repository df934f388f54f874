"""Writes an index as small files, so that a browser fetches only what a query needs.

Each is a script that passes its data to a function, since a page opened from disk can fetch nothing else.
"""

import hashlib
import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from string import ascii_letters
from typing import Any

import msgspec

from .documents import Document
from .index import LEVELS, Index
from .phrases import phrase_filter
from .spelling import SPELLING_MARK, is_word, words_by_key

FOLDER = "assets/rebasely/search"
DOCUMENTS_IN_A_FILE = 4
_SHARD_SIZE = 8_000


def search_files(index: Index, url_of: Callable[[Document], str]) -> dict[str, bytes]:
    """Each file by its destination in the site."""
    shards, documents = list(_shards(index)), index.documents
    contents = {f"terms-{number}": _json(shard) for number, shard in enumerate(shards)}
    for number, start in enumerate(range(0, len(documents), DOCUMENTS_IN_A_FILE)):
        own = documents[start : start + DOCUMENTS_IN_A_FILE]
        contents[f"pages-{number}"] = _json([_record(document, url_of(document)) for document in own])
    buckets = phrase_filter(index.word_hashes)
    contents |= {f"phrases-{number}": b'"%s"' % b64encode(bucket) for number, bucket in enumerate(buckets)}
    contents["index"] = _json(
        {
            "count": len(documents),
            "phraseBuckets": len(buckets),
            "starts": [shard[0][0] for shard in shards],
            "boosts": {
                number: document.boost for number, document in enumerate(documents) if document.boost != 1
            },
            "successors": index.successors,
        }
    )
    # By this a browser tells files of two builds apart, as when its cache has only some of them.
    version = hashlib.sha256()
    for content in contents.values():
        version.update(content)
    opening = f'rebaselySearch("{version.hexdigest()[:12]}",'.encode()
    return {f"{FOLDER}/{name}.js": b"%s%s)\n" % (opening, content) for name, content in contents.items()}


def _shards(index: Index) -> Iterator[list[tuple[str, str]]]:
    """The terms with their postings, and the spelling keys with their words and how common each is."""
    entries = {term: _packed(postings) for term, postings in index.postings.items()}
    counted = [f"{term}:{len(postings)}" for term, postings in index.postings.items() if is_word(term)]
    entries |= {SPELLING_MARK + key: " ".join(words) for key, words in words_by_key(counted).items()}
    shard: list[tuple[str, str]] = []
    size = 0
    for term in sorted(entries):
        entry = entries[term]
        if shard and size + len(entry) > _SHARD_SIZE:
            yield shard
            shard, size = [], 0
        shard.append((term, entry))
        size += len(term) + len(entry) + 8
    if shard:
        yield shard


class _Steps(dict[int, str]):
    """The text for each distance between postings. A dictionary answers faster than a cached function."""

    def __missing__(self, distance: int) -> str:
        passed_over, weight = divmod(distance - 1, LEVELS)
        self[distance] = f"{passed_over or ''}{ascii_letters[weight]}"
        return self[distance]


_STEPS = _Steps()


def _packed(postings: Iterable[int]) -> str:
    """For each document, how many were passed over since the last, if any, and its weight as a letter."""
    pieces, last, all_weights = [], -1, LEVELS - 1
    for posting in postings:
        pieces.append(_STEPS[posting - last])
        last = posting | all_weights
    return "".join(pieces)


def _record(document: Document, url: str) -> dict[str, Any]:
    sections = [(section.anchor, section.title, *section.blocks) for section in document.sections]
    facts = {"type": document.type, "status": document.status}
    return {
        "url": url,
        "title": document.title,
        **{k: v for k, v in facts.items() if v},
        "names": list(filter(None, (*document.names, *document.labels))),
        "sections": sections,
    }


def _json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # Half of a surrogate pair, which a YAML escape can write.
        return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
