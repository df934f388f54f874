"""Where the files and symbols went that a base still names by their old places."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from .history import Commit
from .notes import Note
from .patterns import Pattern
from .truncate import first_few

MAX_NAMED_PLACES = 10
_ADVICE = "Git saw it move there, and `mkdocs-rebasely check --fix` follows it."


class Anchor(NamedTuple):
    """A symbol as one note names it, in `describes` or in a link."""

    note: str
    """The note's path."""
    glob: str
    symbol: str


class SymbolMove(Struct, frozen=True):
    """Where a symbol is that its file has lost."""

    paths: tuple[str, ...]
    is_certain: bool
    """It has moved to the one path. Otherwise, the paths only have a symbol of that name."""


class Departure(Struct, frozen=True):
    """Code that one commit took from a described file to files that the note does not describe."""

    pattern: Pattern
    commit: Commit
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    is_certain: bool
    """False if several targets have the same part of it, or one was not added by that commit."""


class Moves(Struct, frozen=True):
    globs: Mapping[str, str] = {}
    """What has taken the place of each glob that matches nothing now."""
    paths: Mapping[str, str] = {}
    """Where each missing file or folder is that a note links to."""
    symbols: Mapping[Anchor, SymbolMove] = {}
    departures: Mapping[str, tuple[Departure, ...]] = {}
    """By a note's path."""
    unchanged: frozenset[str] = frozenset()
    """The paths of the stale notes whose code has only moved. It is read only along with the diffs."""

    def followed(self, pattern: Pattern, note: Note | None = None) -> Pattern | None:
        """A pattern as it should read now, if its files have moved, or the symbol that a note names by it."""
        glob = self.globs.get(pattern.glob, "")
        if note and (move := self.symbols.get(Anchor(note.path, pattern.glob, pattern.symbol))):
            glob = move.paths[0] if move.is_certain else ""
        if not glob:
            return None
        # `src/` is written for `src/**`, and stays so.
        glob = glob.removesuffix("**") if pattern.text.endswith("/") else glob
        sign = "!" if pattern.is_exclusion else ""
        return Pattern(sign + glob + pattern.written_symbol, pattern.line)

    def with_new_places(self, note: Note) -> tuple[Pattern, ...]:
        """A note's patterns, and patterns for where its code has moved."""
        both = (place for pattern in note.describes for place in (pattern, self.followed(pattern, note)))
        certain = (departure for departure in self.departures.get(note.path, ()) if departure.is_certain)
        added = (Pattern(path, departure.pattern.line) for departure in certain for path in departure.targets)
        return (*filter(None, both), *added)

    def linked_path(self, note: Note, path: str, fragment: str) -> str:
        """Where the file or the symbol is now that a link names, if it has moved."""
        if move := self.symbols.get(Anchor(note.path, path, fragment)):
            return move.paths[0] if move.is_certain else ""
        return self.paths.get(path, "")

    def hint(self, pattern: Pattern, note: Note | None = None) -> str:
        if moved := self.followed(pattern, note):
            return moved_hint(moved.text)
        return self.candidates_hint(Anchor(note.path, pattern.glob, pattern.symbol)) if note else ""

    def candidates_hint(self, anchor: Anchor) -> str:
        if not (move := self.symbols.get(anchor)):
            return ""
        places = first_few(move.paths, MAX_NAMED_PLACES, lambda path: f"`{path}#{anchor.symbol}`")
        return f"It may now be {places}. History leaves that in doubt, so --fix does not follow it."

    def only_to(self, is_wanted: Callable[[str], bool]) -> "Moves":
        """Those that name no unwanted path."""
        return replace(
            self,
            globs={old: new for old, new in self.globs.items() if is_wanted(new)},
            paths={old: new for old, new in self.paths.items() if is_wanted(new)},
            symbols={old: move for old, move in self.symbols.items() if all(map(is_wanted, move.paths))},
            departures={
                note: tuple(move for move in moves if all(map(is_wanted, move.sources + move.targets)))
                for note, moves in self.departures.items()
            },
        )


def moved_hint(replacement: str) -> str:
    return f"Did you mean `{replacement}`? {_ADVICE}"
