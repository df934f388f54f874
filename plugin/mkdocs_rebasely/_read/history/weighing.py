"""Decides how much the change to one file matters to one note."""

from collections.abc import Callable, Collection
from functools import partial

from msgspec import Struct

from ..._model.options import STALE_ON
from ..._repo.cache import BuildCache
from ..._repo.git import GitError
from ..._repo.text import MIB, decode
from ..code.files.file_roles import is_lock_file, is_manifest, is_style_or_asset, is_version_bump
from ..code.files.line_diff import unified_diff
from ..code.languages import is_test
from ..code.languages.comparison import CodeSyntax, TokenDifference, compare, read_syntax
from ..code.languages.symbols import only_lines, symbol_lines
from .log import Version
from .revisions import Revision, exists

LARGE_SHARE = 0.02
MAX_COMPARED_BYTES = MIB
_NOTHING = TokenDifference(0, 0, frozenset(), {})


class Weight(Struct, frozen=True):
    """How much a change matters."""

    counts_up_to: str
    """The most lenient `stale_on` under which the change counts."""
    reason: str = ""
    """Why a more lenient one passes over it."""
    difference: TokenDifference = _NOTHING

    def counts(self, level: str) -> bool:
        return STALE_ON.index(level) <= STALE_ON.index(self.counts_up_to)


class Weigher:
    """Reads old files as they are needed, and keeps what it finds by the ids of their contents."""

    def __init__(self, read_object: Callable[[str], bytes], cache: BuildCache) -> None:
        self._read_object, self._cache = read_object, cache

    def weigh(self, revision: Revision, symbols: tuple[str, ...], names: Collection[str]) -> Weight | None:
        """The weight of a change for a note with `names` in its backticks.

        None if the note describes only `symbols` of the file, and they are as they were.
        """
        old, new = revision.old, revision.new
        weight = self._cache.get((Weight, old, new, symbols), partial(self._weigh, old, new, symbols))
        if not weight or weight.counts_up_to != "significant":
            return weight
        difference = weight.difference
        if not difference.words.isdisjoint(names):
            return weight
        if is_manifest(new.path):
            return Weight("code", "dependencies", difference)
        if difference.changed >= LARGE_SHARE * difference.size:
            return weight
        return Weight("code", "small, and touches no name in the note", difference)

    def diff(self, revision: Revision, symbols: tuple[str, ...], label: Callable[[str], str]) -> str:
        """The change as a unified diff. If `symbols` are given, it has only their lines."""
        sides = []
        for version in (revision.old, revision.new):
            if (text := self.text(version)) is None:
                return ""
            sides.append(only_lines(text, symbol_lines(version.path, text, symbols)))
        old, new = (
            label(version.path) if exists(version) else "/dev/null"
            for version in (revision.old, revision.new)
        )
        return "\n".join(unified_diff(sides[0], sides[1], old, new))

    def text(self, version: Version) -> str | None:
        """A version's text. None if it is binary, too large to compare, or missing from the clone."""
        try:
            content = self._read_object(version.blob) if exists(version) else b""
        except GitError:
            return None
        text = decode(content, errors="replace") if len(content) <= MAX_COMPARED_BYTES else "\0"
        return None if "\0" in text else text

    def _weigh(self, old: Version, new: Version, symbols: tuple[str, ...]) -> Weight | None:
        path = new.path
        if old.blob == new.blob:
            return None if symbols else Weight("any", "moved" if old.path != path else "no net change")
        if not symbols and is_test(path) and is_test(old.path):
            return Weight("any", "tests")
        if not symbols and is_lock_file(path):
            return Weight("any", "a lock file")
        if is_style_or_asset(path):
            return Weight("code", "styles or assets")
        before, after = self.text(old), self.text(new)
        if before is None or after is None:
            return Weight("significant")
        lines = symbol_lines(old.path, before, symbols)
        new_lines = symbol_lines(path, after, symbols)
        if symbols and only_lines(before, lines) == only_lines(after, new_lines):
            return None
        if is_version_bump(path, before, after):
            return Weight("any", "version numbers")
        return _by_syntax(read_syntax(old.path, before, lines), read_syntax(path, after, new_lines))


def _by_syntax(old: CodeSyntax, new: CodeSyntax) -> Weight:
    if old.tree is not None and old.tree == new.tree:
        return Weight("any", "layout or comments")
    difference = compare(old, new)
    if difference.changed:
        return Weight("significant", "", difference)
    return Weight("code", "imports, types or punctuation")
