"""The fingerprints by which a review says what code its author saw.

A squash or a rebase may drop that code from git, and apply its change to another version of the file. So a
fingerprint is a sum of hashes, and a change adds the same amount to it whichever version it is applied to.
Review files store these, so what they compute must never change.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from ..._model.history import Fingerprint
from ..code.files.comments import without_comments
from .described import DescribedCode
from .log import Version

DIGITS = 12
"""How many hexadecimal digits a review keeps of each hash."""
MODULUS = 1 << 4 * DIGITS

_TOKEN = re.compile(r"[\w$]+|[-+*/%<>=!&|^~?]")
_VALUE = re.compile(r"\d.*|true|false|[-+*/%<>!&|^~]", re.IGNORECASE)


def file_key(nonce: str, path: str) -> int:
    """What stands for a path in one review. No two reviews share a line, so git never pairs them up."""
    return _sum([f"{nonce} {path}"])


def short_blob(version: Version) -> int:
    return int(version.blob[:DIGITS], 16)


def fingerprint(code: DescribedCode, version: Version, names: Collection[str]) -> Fingerprint | None:
    """That of the described part of a version, for a note with `names` in its backticks."""
    if (text := code.text(version)) is None:
        return None
    lines = [_TOKEN.findall(line) for line in without_comments(version.path, text).split("\n")]
    essentials: list[str] = []
    for tokens in lines:
        has_name = any(token in names for token in tokens)
        essentials += tokens if has_name else filter(_VALUE.fullmatch, tokens)
    # Pairs make the order count. They still add up, since git merges no changes to neighbouring lines.
    pairs = map("\n".join, pairwise(["\0", *text.split("\n"), "\0"])) if version.exists else ()
    return Fingerprint(_sum(pairs), _sum(essentials), sum(map(len, lines)))


def _sum(texts: Iterable[str]) -> int:
    digests = (hashlib.blake2b(text.encode(errors="replace"), digest_size=DIGITS // 2) for text in texts)
    return sum(int.from_bytes(digest.digest()) for digest in digests) % MODULUS
