"""What to read first under a stale note: its sentences about the change, and what else to read again."""

import re

from msgspec import Struct

from .span import Span

# A text given to a name such as `password`; a login in an address; a long jumble of letters and digits.
_CREDENTIAL = re.compile(
    r"""(?:secret|passw|pwd|token|credential|key)\w{0,40}\W{0,2}(?:: ?\w{1,20})? {0,20}[:=,] {0,20}"""
    r"""(?:[a-z@]?["'`][^\s"'`]{6}|[a-z][^\s()\[\].,;]{5,200}$)"""
    r"|://[^\s/:@]{0,200}:[^\s/@]{1,200}@"
    r"|(?<![a-z\d+-])(?=[a-z\d+-]{20})\d*+(?:[a-z+-]++\d++){3}",
    re.IGNORECASE,
)


class ChangedLine(Struct, frozen=True):
    """A line of code that was added, removed or changed in more than its layout and comments."""

    line: int
    """In the new file. A line that was removed has the number of the one that now stands in its place."""
    before: str
    """Empty if the line was added."""
    after: str
    """Empty if the line was removed."""
    old_line: int
    """In the old file. A line that was added has the number of the one that stood in its place."""
    definitions: tuple[str, ...] = ()
    """The symbols that it is part of, by their full names."""
    classes: tuple[str, ...] = ()
    """Apart from those, the classes that it is part of only through the body of a method, or a new one."""
    removed_words: frozenset[str] = frozenset()
    """The names that the edit took out of it."""
    removed_values: frozenset[str] = frozenset()
    """The numbers that the edit replaced, and those of its names and strings that the file no longer has."""
    path: str = ""
    """Set in a passage, relative to the root of the report."""

    @property
    def may_hold_credential(self) -> bool:
        return any(map(_CREDENTIAL.search, (self.before, self.after)))


class StalePassage(Struct, frozen=True):
    """A sentence or table row of a note, with the changed lines that bear on it."""

    span: Span
    """Where it stands in the note's file."""
    text: str
    """Its Markdown, on one line."""
    changes: tuple[ChangedLine, ...]
    """The strongest evidence first."""

    @property
    def line(self) -> int:
        return self.span.line


class Related(Struct, frozen=True):
    """A decision in force or a flow, to be read again because a note is stale."""

    type: str
    """`decision` or `flow`."""
    id: str
    title: str
    path: str
    """Relative to the root of the report."""


class Rereading(Struct, frozen=True):
    """What to read again for one stale note."""

    passages: tuple[StalePassage, ...] = ()
    """The strongest first."""
    related: tuple[Related, ...] = ()
    first_change: ChangedLine | None = None
    """The line to point at in the code: that of the strongest passage, or else of the most changed file."""
