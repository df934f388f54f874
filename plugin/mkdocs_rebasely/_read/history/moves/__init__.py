"""Asks git where the code went that a base's patterns and links no longer find, or no longer cover."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from ...._model.base import Base
from ...._model.moves import Anchor, Moves
from ...._model.patterns import Pattern
from ...._model.resolver import file_target, linked_path
from ...._repo.cache import BuildCache
from ...._repo.git import GitError
from ...._repo.tree import WorkTree
from ...code.languages.symbols import has_symbols
from ...linked.described_symbols import find_missing
from ..log import cached_log
from ..uncommitted import cached_with_uncommitted
from ..weighing import Weigher
from .departures import DepartureFinder
from .files import FileTracker
from .sameness import has_only_moved
from .symbols import SymbolTracker


def read_moves(tree: WorkTree, base: Base, cache: BuildCache, *, of_code: bool, uncommitted: bool) -> Moves:
    """Where the missing files went, and with `of_code`, the symbols and the parts of files."""
    globs, paths = _unmatched_globs(base), _missing_link_targets(base)
    anchors = list(_lost_anchors(tree, base, cache)) if of_code else []
    describing = [note for note in base.notes if note.describes and of_code]
    moves = Moves()
    with suppress(GitError):
        if not ((globs or paths or anchors or describing) and tree.git and (log := cached_log(tree, cache))):
            return moves
        files = FileTracker(tree, tree.git, log)
        moves = Moves(_new_places(files.glob, globs), _new_places(files.path, paths))
        # A symbol is missed as soon as it is gone from the disk.
        latest = cached_with_uncommitted(log, tree, cache) if anchors or uncommitted else log
        with latest.reader() as read_object:
            text_of = Weigher(read_object, cache).text
            symbols = SymbolTracker(tree, latest, text_of, cache)
            lost = (anchor for anchor in anchors if not _is_in_moved_file(anchor, moves, tree, cache))
            moves = replace(
                moves, symbols={anchor: move for anchor in lost if (move := symbols.find(anchor))}
            )
            finder = DepartureFinder(tree, latest if uncommitted else log, text_of, files.path, cache)
            moves = replace(moves, departures=finder.find(describing, moves))
    return moves


def unchanged_notes(tree: WorkTree, base: Base, cache: BuildCache, *, uncommitted: bool) -> frozenset[str]:
    """The paths of the notes that are stale only because their code has a new place."""
    stale = [note for note in base.notes_with_index if base.state(note) == "stale"]
    moved = [note for note in stale if base.moves.with_new_places(note) != note.describes]
    with suppress(GitError):
        if moved and (log := cached_log(tree, cache)):
            latest = cached_with_uncommitted(log, tree, cache) if uncommitted else log
            with latest.reader() as read_object:
                text_of = Weigher(read_object, cache).text
                return frozenset(
                    note.path
                    for note in moved
                    if has_only_moved(note, base.history.freshness[note.path].files, base.moves, text_of)
                )
    return frozenset()


def _unmatched_globs(base: Base) -> set[str]:
    """The globs that match no file. An exclusion counts only in a list where another pattern matches none."""
    owned = [component.owns for component in base.components.values()]
    described = [note.describes for note in base.notes]
    globs: set[str] = set()
    for patterns in (*owned, *described):
        if not all(base.files.matching(pattern) for pattern in patterns if not pattern.is_exclusion):
            globs.update(pattern.glob for pattern in patterns if not base.files.matching(pattern))
    return globs


def _missing_link_targets(base: Base) -> set[str]:
    return {
        linked_path(link, note, base)
        for note in base.notes_with_index
        for link in note.body.links
        if link.kind != "wiki" and link.target and not file_target(link, note, base)
    }


def _lost_anchors(tree: WorkTree, base: Base, cache: BuildCache) -> Iterator[Anchor]:
    """The symbols that notes describe or link to, and that can't be found."""
    for note in base.notes_with_index:
        for pattern in note.describes:
            if pattern.text in base.missing_symbols:
                yield Anchor(note.path, pattern.glob, pattern.symbol)
        for link in note.body.links:
            if link.kind == "link" and link.fragment and not link.lines and has_symbols(link.target):
                path = linked_path(link, note, base)
                if find_missing(tree, path, [path], link.fragment, cache):
                    yield Anchor(note.path, path, link.fragment)


def _is_in_moved_file(anchor: Anchor, moves: Moves, tree: WorkTree, cache: BuildCache) -> bool:
    """Whether a symbol went along with its file. That of a file that was split may be in another part."""
    if not (glob := moves.globs.get(anchor.glob) or moves.paths.get(anchor.glob)):
        return False
    return not find_missing(tree, glob, tree.files.matching(Pattern(glob)), anchor.symbol, cache)


def _new_places(follow: Callable[[str], str], names: set[str]) -> dict[str, str]:
    return {name: moved for name in names if (moved := follow(name))}
