"""Writes an index as small files, so that a browser fetches only what a query needs.

Each is a script that passes its data to a function, since a page opened from disk can fetch nothing else.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from string import ascii_letters
from typing import Any

from .documents import Document
from .index import LEVELS, Index

FOLDER = "assets/rebasely/search"
DOCUMENTS_IN_A_FILE = 4
_SHARD_SIZE = 16_000


def search_files(index: Index, url_of: Callable[[Document], str]) -> dict[str, bytes]:
    """Each file by its destination in the site."""
    shards, documents = list(_shards(index)), index.documents
    contents = {f"terms-{number}": _json(shard) for number, shard in enumerate(shards)}
    for number, start in enumerate(range(0, len(documents), DOCUMENTS_IN_A_FILE)):
        own = documents[start : start + DOCUMENTS_IN_A_FILE]
        contents[f"pages-{number}"] = _json([_record(each, url_of(each)) for each in own])
    contents["index"] = _json(
        {
            "count": len(documents),
            "starts": [shard[0][0] for shard in shards],
            "boosts": {number: each.boost for number, each in enumerate(documents) if each.boost != 1},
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
    shard: list[tuple[str, str]] = []
    size = 0
    for term in index.terms:
        postings = _packed(index.postings[term])
        if shard and size + len(postings) > _SHARD_SIZE:
            yield shard
            shard, size = [], 0
        shard.append((term, postings))
        size += len(term) + len(postings) + 8
    yield from [shard] if shard else []


def _packed(postings: Iterable[int]) -> str:
    """For each document, how many were passed over since the last, if any, and its weight as a letter."""
    pieces, following = [], 0
    for posting in postings:
        pieces.append(_step(posting - following))
        following = posting - posting % LEVELS + LEVELS
    return "".join(pieces)


@lru_cache(maxsize=1 << 14)
def _step(distance: int) -> str:
    passed_over, weight = divmod(distance, LEVELS)
    return f"{passed_over or ''}{ascii_letters[weight]}"


def _record(document: Document, url: str) -> dict[str, Any]:
    sections = [(each.anchor, each.title, *each.blocks) for each in document.sections]
    facts = {"type": document.type, "status": document.status}
    return {
        "url": url,
        "title": document.title,
        **{k: v for k, v in facts.items() if v},
        "sections": sections,
    }


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")
