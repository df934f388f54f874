"""Follows a symbol from the file that lost it to the file that has it now."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from ...._model.moves import Anchor, SymbolMove
from ...._model.patterns import Pattern, is_spellable
from ...._repo.cache import BuildCache
from ...._repo.git import Git, decode_names
from ...._repo.tree import WorkTree
from ...code.languages import is_test, language_of
from ...code.languages.symbols import find_symbols, has_symbols
from ...linked.described_symbols import read_symbols
from ..log import Log, Touch, Version
from .files import MAX_MOVES
from .sameness import symbol_code

MAX_VERSIONS = 200
"""How many versions of files are read in one search for a symbol."""
MANY_WORDS = 50
"""A symbol that keeps this many words is still the same one, even if most of it became other functions."""
_WORD = re.compile(r"[\w$]+")


class SymbolTracker:
    """Finds where symbols have moved to.

    Paths are from the top of the repository, except in what `find` takes and returns.
    """

    def __init__(
        self, tree: WorkTree, log: Log, text_of: Callable[[Version], str | None], cache: BuildCache
    ) -> None:
        self._tree, self._log, self._text_of, self._cache = tree, log, text_of, cache
        self._former = log.files.seen_from(tree.files.prefix)

    def find(self, anchor: Anchor) -> SymbolMove | None:
        """Where a symbol went. None if its file never had it, or no file has one of that name now."""
        name, files = anchor.symbol, self._tree.files
        is_path = anchor.glob in self._former
        paths = [anchor.glob] if is_path else self._former.matching(Pattern(f"/{anchor.glob}"))
        # A file that can't be parsed may still have it.
        present = (path for path in paths if path in files)
        if any(read_symbols(self._tree, path, self._cache).ranges is None for path in present if is_path):
            return None
        if not (loss := self._loss(map(files.from_top, paths), name)):
            return None
        if path := self._follow(loss, name):
            return self._move([path], is_certain=True)
        source = loss.before[0]
        namesakes = [path for path in self._namesakes(name) if _may_move(source.path, path)]
        # It may have been copied in one commit, and removed in another.
        code = self._code(source, name)
        copies = [path for path in namesakes if self._code(self._now(path), name) == code]
        if len(copies) == 1 and self._is_newer_than_note(copies[0], name, files.from_top(anchor.note)):
            return self._move(copies, is_certain=True)
        return self._move(namesakes, is_certain=False) if namesakes else None

    def _move(self, paths: list[str], *, is_certain: bool) -> SymbolMove:
        from_root = tuple(map(self._tree.files.from_root, paths))
        can_be_named = is_spellable(from_root[0]) and not from_root[0].startswith("../")
        return SymbolMove(from_root, is_certain and can_be_named)

    def _follow(self, loss: Touch, name: str) -> str:
        """The file that has the symbol now, if each commit that removed it added it to just one other."""
        for _ in range(MAX_MOVES):
            code = self._code(loss.before[0], name)
            touches = self._log.by_commit[loss.commit]
            others = [touch for touch in touches if _may_move(loss.before[0].path, touch.after.path)]
            if loss.status == "R":
                others = [loss]
            if len(others) > MAX_VERSIONS:
                return ""
            arrivals = [
                touch.after.path
                for touch in others
                if _is_alike(code, self._code(touch.after, name))
                and (touch is loss or not self._code(touch.before[0], name))
            ]
            if len(arrivals) != 1:
                return ""
            if self._code(self._now(arrivals[0]), name):
                return arrivals[0]
            if not (later := self._loss(arrivals, name)) or later.commit <= loss.commit:
                return ""
            loss = later
        return ""

    def _loss(self, paths: Iterable[str], name: str) -> Touch | None:
        """The latest change that removed the symbol from one of these files, or renamed its file."""
        touches = [
            touch
            for path in paths
            for touch in self._log.by_path.get(path, ())
            if len(touch.before) == 1 and touch.before[0].path == path
        ]
        for touch in sorted(touches, key=lambda touch: -touch.commit)[:MAX_VERSIONS]:
            if self._code(touch.before[0], name) and (
                touch.status == "R" or not self._code(touch.after, name)
            ):
                return touch
        return None

    def _namesakes(self, name: str) -> list[str]:
        """The files that define the name now."""
        options = ("--untracked", "--no-recurse-submodules", "--no-color", "-lzF")
        listing = Git(self._tree.top).run("grep", *options, "-e", _last_word(name))
        paths = sorted(filter(has_symbols, decode_names(listing).split("\0")))
        return [path for path in paths[:MAX_VERSIONS] if self._code(self._now(path), name)]

    def _is_newer_than_note(self, path: str, name: str, note_path: str) -> bool:
        """Whether a file got the symbol after the note's last edit. An older one is another symbol."""
        edits = [touch.commit for touch in self._log.by_path.get(note_path, ())]
        if not edits:
            return False
        touches = self._log.by_path.get(path, ())
        later = (touch for touch in touches if not self._log.graph.reaches(max(edits), touch.commit))
        first = min(later, key=lambda touch: touch.commit, default=None)
        return first is not None and not self._code(first.before[0], name)

    def _now(self, path: str) -> Version:
        return Version(path, self._log.blobs.get(path, ""))

    def _code(self, version: Version, name: str) -> str:
        """The symbol's code in a version of a file, or nothing if that lacks it."""
        return self._cache.get((SymbolTracker, version, name), partial(self._read_code, version, name))

    def _read_code(self, version: Version, name: str) -> str:
        text = self._text_of(version) or ""
        if _last_word(name) not in text:
            return ""
        return symbol_code(version.path, text, find_symbols(version.path, text).of(name))


def _may_move(source: str, target: str) -> bool:
    """Whether code can be moved from one file to another. A test's stand-in for it is not the code."""
    is_same_kind = has_symbols(target) and language_of(source) is language_of(target)
    return is_same_kind and (is_test(source) or not is_test(target))


def _last_word(name: str) -> str:
    return "".join(_WORD.findall(name)[-1:])


def _is_alike(old: str, new: str) -> bool:
    """Whether two texts have half of their words in common, or many that are half of the new one."""
    old_words, new_words = Counter(_WORD.findall(old)), Counter(_WORD.findall(new))
    shared = (old_words & new_words).total()
    is_part = shared >= MANY_WORDS and 2 * shared >= new_words.total()
    return is_part or 0 < old_words.total() + new_words.total() <= 4 * shared
