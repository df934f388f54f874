"""The fingerprints by which a review says what code its author saw.

A squash or a rebase may drop that code from git, and apply its change to another version of the file. So one
hash is a sum, to which a change adds the same amount whichever version it is applied to. That finds the
change again, and a plain hash of the text proves it. Review files store these, so they must never change.
"""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ...._model.history import Fingerprint
from ...code.languages.symbols import symbol_lines
from ...code.languages.tokens import read_syntax
from ..described import DescribedCode
from ..log import Version

DIGITS = 12
"""How many hexadecimal digits a review keeps of each hash."""
MODULUS = 1 << 4 * DIGITS


def file_key(nonce: str, path: str) -> int:
    """What stands for a path in one review. No two reviews share a line, so git never pairs them up."""
    return _hash(f"{nonce} {path}")


def short_blob(version: Version) -> int:
    return int(version.blob[:DIGITS], 16)


def fingerprint(code: DescribedCode, version: Version) -> Fingerprint | None:
    """The fingerprint of the described part of a version."""
    if (lines := described_lines(code, version)) is None:
        return None
    return Fingerprint(sum_of_pairs(lines), text_hash(lines), syntax_hash(code, version))


def described_lines(code: DescribedCode, version: Version) -> list[str] | None:
    """The lines of the described part of a version, or None if it is not text.

    Text with bytes that can't be decoded counts as none, since different bytes would read alike.
    """
    text = code.text(version)
    if text is None or "\N{REPLACEMENT CHARACTER}" in text:
        return None
    return text.split("\n") if version.exists else []


def sum_of_pairs(lines: Sequence[str], before: str = "\0", after: str = "\0") -> int:
    """The sum over each two neighbouring lines. Git merges no changes to neighbours, so these add up."""
    return sum(map(text_hash, pairwise([before, *lines, after]))) % MODULUS


def text_hash(lines: Iterable[str]) -> int:
    return _hash("\n".join(lines))


def syntax_hash(code: DescribedCode, version: Version) -> int:
    """A hash that layout and comments leave as it is, or 0 if the file is not parsed."""
    if not version.exists or described_lines(code, version) is None:
        return 0
    path, text = version.path, code.text_of(version) or ""
    tree = read_syntax(path, text, symbol_lines(path, text, code.symbols(path))).tree
    return 0 if tree is None else _hash("\2".join(tree))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=DIGITS // 2).digest())
