"""Looks up the symbols that notes name in `describes`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.suggestions import Vocabulary
from ..._repo.cache import BuildCache
from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from ..._repo.tree import Tree
from ..code.languages.symbols import Ranges, symbols_of


def read_symbols(tree: Tree, path: str, cache: BuildCache) -> Mapping[str, Ranges] | None:
    """The lines of each symbol of a file, or None if it can't be read or parsed."""
    with suppress(UnreadableError):
        text = read_text(tree, path)
        return cache.get((symbols_of, path, text), partial(symbols_of, path, text))
    return None


def missing_symbols(tree: Tree, base: Base, cache: BuildCache) -> Iterator[Finding]:
    named = ((note, each) for note in base.notes for each in note.describes if each.symbol)
    for note, pattern in named:
        files = [read_symbols(tree, path, cache) for path in base.files.matching(pattern)]
        known = [name for symbols in files for name in symbols or ()]
        if files and pattern.symbol not in known:
            hint = Vocabulary(known).hint(
                pattern.symbol, "Name the symbol that has its job now, or the whole file."
            )
            if all(each is None for each in files):
                hint = "Symbols are not read in such a file, so any change to it counts. Name the whole file."
            yield note.finding(
                "missing-symbol", pattern.line, f"{pattern.glob} has no symbol `{pattern.symbol}`", hint
            )
