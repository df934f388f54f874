"""Decides how much the change to one file matters to one note.

A change counts unless it is shown to be minor, so whatever can't be read or parsed counts.
"""

import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ..._model.mentions import Mentions
from ..._model.notes import Note
from ..._model.options import STALE_ON
from ..._model.passage_finder import leads_to
from ..._model.passages import ChangedLine
from ..._repo.cache import BuildCache
from ..._repo.git import GitError
from ..._repo.text import MIB, decode
from ..code.files.dependencies import dependency_change
from ..code.files.file_roles import is_lock_file, is_style_or_asset
from ..code.files.key_values import have_same_values
from ..code.files.unified_diff import unified_diff
from ..code.languages import is_test
from ..code.languages.comparison import TokenDifference, compare
from ..code.languages.symbols import find_symbols, only_lines, symbol_lines
from ..code.languages.tokens import read_syntax
from .log import Version
from .revisions import Revision

LARGE_SHARE = 0.02
MAX_COMPARED_BYTES = MIB
_VERSIONS = "version numbers"
_STATED_VERSION = re.compile(r"\b([^\W\d]\w*)(?:\.js)?[`*]*\s+v?(\d+(?:\.\d+)*)")
_STYLES = "styles or assets"
_UNDECODED = "\N{REPLACEMENT CHARACTER}"


class Weight(Struct, frozen=True):
    """How much a change matters."""

    counts_up_to: str
    """The most lenient `stale_on` under which the change counts."""
    reason: str = ""
    """Why a more lenient one passes over it."""
    difference: TokenDifference = TokenDifference()
    names: tuple[str, ...] = ()
    """The names and values in the note's backticks whose lines or definitions it changes."""
    problem: str = ""
    """Why the versions could not be compared. It completes "it ...", as in "is binary"."""

    def counts(self, level: str) -> bool:
        return STALE_ON.index(level) <= STALE_ON.index(self.counts_up_to)


class Weigher:
    """Reads old files as they are needed, and keeps what it finds by the ids of their contents."""

    def __init__(self, read_object: Callable[[str], bytes], build_cache: BuildCache) -> None:
        self._read_object, self._cache = read_object, build_cache
        self._mentions = cache(Mentions.in_body)
        self._made: dict[str, bytes] = {}

    def weigh(self, revision: Revision, symbols: tuple[str, ...], note: Note) -> Weight | None:
        """The weight of a change for a note.

        None if the note describes only `symbols` of the file, and they are as they were.
        """
        old, new = revision.old, revision.new
        if old.blob == new.blob:
            return None if symbols else Weight("any", "moved" if old.path != new.path else "no net change")
        for has_role, reason in ((is_test, "tests"), (is_lock_file, "a lock file")):
            if has_role(old.path) and has_role(new.path) and not (symbols or _is_all_about(note, has_role)):
                return Weight("any", reason)
        weight = self._cache.get((Weight, old, new, symbols), partial(self._compare, old, new, symbols))
        if not weight:
            return None
        names = _touched_names(self._mentions(note.body), weight)
        is_cited = _changes_embedded_lines(note, old, weight) or _changes_stated_version(note, weight)
        if names or is_cited or (weight.reason == _STYLES and _is_all_about(note, is_style_or_asset)):
            return replace(weight, counts_up_to="significant", reason="", names=names)
        return weight

    def diff(self, revision: Revision, symbols: tuple[str, ...], label: Callable[[str], str]) -> str:
        """The change as a unified diff. If `symbols` are given, it has only their lines."""
        sides, wanted = [], []
        for version in (revision.old, revision.new):
            if (text := self.text(version)) is None:
                return ""
            sides.append(only_lines(version.path, text, None))
            wanted.append(symbol_lines(version.path, text, symbols))
        old, new = (
            label(version.path) if version.exists else "/dev/null" for version in (revision.old, revision.new)
        )
        return "\n".join(unified_diff(sides[0], sides[1], old, new, (wanted[0], wanted[1])))

    def version_of(self, path: str, text: str) -> Version:
        """A version that can be weighed, though git never had it."""
        content = text.encode()
        blob = hashlib.sha256(content).hexdigest()
        self._made[blob] = content
        return Version(path, blob)

    def text(self, version: Version) -> str | None:
        """A version's text. None if it is binary, too large to compare, or missing from the clone."""
        text, problem = self._read(version)
        return None if problem else text

    def _read(self, version: Version) -> tuple[str, str]:
        """A version's text, or else why it has none."""
        if not version.exists:
            return "", ""
        try:
            content = (
                self._made[version.blob] if version.blob in self._made else self._read_object(version.blob)
            )
        except GitError:
            return "", "has a version that this clone lacks"
        if len(content) > MAX_COMPARED_BYTES:
            return "", "is over 1 MiB"
        text = decode(content, errors="replace")
        return ("", "is binary") if "\0" in text else (text, "")

    def _compare(self, old: Version, new: Version, symbols: tuple[str, ...]) -> Weight | None:
        """The weight of a change for a note that names nothing in it."""
        is_style = is_style_or_asset(old.path) and is_style_or_asset(new.path)
        (before, old_problem), (after, problem) = self._read(old), self._read(new)
        if problem := problem or old_problem:
            return Weight("code", _STYLES) if is_style else Weight("significant", problem=problem)
        lines, new_lines = symbol_lines(old.path, before, symbols), symbol_lines(new.path, after, symbols)
        described = only_lines(old.path, before, lines), only_lines(new.path, after, new_lines)
        # Two different bytes that can't be decoded read alike.
        if any(_UNDECODED in line for side in described for line in side):
            problem = "is not valid UTF-8"
        elif described[0] == described[1]:
            return None if symbols else Weight("any", "layout or comments")
        elif lines and new_lines and have_same_values(new.path, before, after, symbols):
            return Weight("any", "layout, comments or other keys")
        old_syntax, syntax = read_syntax(old.path, before, lines), read_syntax(new.path, after, new_lines)
        problem = problem or syntax.problem or old_syntax.problem
        if syntax.tree is not None and old_syntax.tree == syntax.tree and not problem:
            return Weight("any", "layout or comments")
        if (syntax.tree is None) != (old_syntax.tree is None):
            old_syntax, syntax = old_syntax.as_text(lines), syntax.as_text(new_lines)
        difference = compare(old_syntax, syntax)
        if problem or symbols:
            return Weight("significant", "", difference, problem=problem)
        if is_style:
            return Weight("code", _STYLES, difference)
        if kind := dependency_change(new.path, before, after):
            return (
                Weight("any", _VERSIONS, difference)
                if kind == "versions"
                else Weight("code", kind, difference)
            )
        reason = _why_minor(difference)
        if reason and syntax.tree is None:
            # Without its definitions, nothing shows that the change lies outside those that a note names.
            found = find_symbols(new.path, after), find_symbols(old.path, before)
            if problem := found[0].problem or found[1].problem:
                return Weight("significant", "", difference, problem=problem)
        return Weight("code" if reason else "significant", reason, difference)


def _why_minor(difference: TokenDifference) -> str:
    """Empty unless a change to a file that was understood can be passed over."""
    if not difference.changed:
        # Trees that differ although no line does are not understood.
        return "imports or types" if difference.lines else ""
    is_small = difference.changed < LARGE_SHARE * difference.size and not difference.changes_value
    return "small, and touches no name in the note" if is_small else ""


def _touched_names(mentions: Mentions, weight: Weight) -> tuple[str, ...]:
    def touched(line: ChangedLine) -> set[str]:
        # A note that names a package is not about its version, unless it gives that too.
        if weight.reason == _VERSIONS:
            return mentions.in_text(line.before) - mentions.in_text(line.after)
        return mentions.on_line(line) | mentions.among(line.definitions)

    return tuple(sorted({name for line in weight.difference.lines for name in touched(line)}))


def _changes_embedded_lines(note: Note, old: Version, weight: Weight) -> bool:
    """Whether a change is within lines that a note embeds, in a file of this name."""
    name = posixpath.basename(old.path)
    links = (link for link in note.body.embeds if posixpath.basename(link.target) == name and link.lines)
    return any(leads_to(link, line) for link in links for line in weight.difference.lines)


def _changes_stated_version(note: Note, weight: Weight) -> bool:
    """Whether a dependency leaves the version that a note gives after its name, as in "Python 3.11"."""
    if weight.reason != _VERSIONS:
        return False
    for name, version in _STATED_VERSION.findall(note.body.source):
        stated = re.compile(rf"\b{name}\W+v?{re.escape(version)}(?!\d)", re.IGNORECASE)
        if any(
            stated.search(line.before) and not stated.search(line.after) for line in weight.difference.lines
        ):
            return True
    return False


def _is_all_about(note: Note, has_role: Callable[[str], bool]) -> bool:
    """Whether a note describes only files of one role, such as tests, which are then what it is about."""
    return all(has_role(pattern.glob) for pattern in note.describes if not pattern.is_exclusion)
