"""Looks up the symbols that notes name."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.history import History
from ..._model.symbols import MissingSymbol
from ..._repo.cache import BuildCache
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import Tree
from ..code.languages.symbols import FileSymbols, find_symbols


def read_symbols(tree: Tree, path: str, cache: BuildCache) -> FileSymbols:
    try:
        text = read_text(tree, path)
    except UnreadableError as error:
        return FileSymbols(None, f"can't be read, as {error.message}")
    return cache.get((find_symbols, path, text), partial(find_symbols, path, text))


def find_missing(
    tree: Tree, label: str, paths: Sequence[str], name: str, cache: BuildCache
) -> MissingSymbol | None:
    """A `MissingSymbol`, or None if one of the files has the symbol. `label` names the files in messages."""
    files = []
    for path in paths:
        files.append(read_symbols(tree, path, cache))
        if files[-1].of(name):
            return None
    known = tuple(known_name for file in files for known_name in file.ranges or ())
    is_unread = bool(files) and all(file.problem for file in files)
    return MissingSymbol(label, name, known, files[0].problem if is_unread else "")


def missing_symbols(tree: Tree, base: Base, cache: BuildCache) -> dict[str, MissingSymbol]:
    """The symbols in `describes` that can't be found, by the text of their patterns."""
    patterns = {pattern.text: pattern for note in base.notes for pattern in note.describes if pattern.symbol}
    return {
        text: missing
        for text, pattern in patterns.items()
        if (missing := find_missing(tree, pattern.glob, base.files.matching(pattern), pattern.symbol, cache))
    }


def in_doubt_without_symbols(history: History, base: Base, *, is_followed: bool) -> History:
    """The history, with no note fresh whose symbol can't be found, since no change to that would show.

    `is_followed` says that the history took in the new places of code that has moved.
    """
    freshness = dict(history.freshness)
    for note in base.notes:
        missing = (pattern for pattern in note.describes if pattern.text in base.missing_symbols)
        is_lost = any(not (is_followed and base.moves.followed(pattern, note)) for pattern in missing)
        if is_lost and freshness[note.path].state == "fresh":
            freshness[note.path] = replace(freshness[note.path], state="unknown")
    return replace(history, freshness=freshness)
