"""The links and paths of a text that git shows to be dead."""

from collections.abc import Iterable

from msgspec import Struct

from .history import Commit
from .span import Span


class DeadReference(Struct, frozen=True):
    """A link or a path that led to a file or folder when it was written, and leads nowhere now."""

    span: Span
    """Where its path stands, without a fragment, a line number or the start of a web address."""
    typed: str
    """What stands there."""
    text: str
    """The same, with no percent-encoding."""
    is_link: bool
    old_path: str
    """What it led to, from the root."""
    commit: Commit | None
    """The one that broke it, or None if that change is not committed yet."""
    new_path: str = ""
    """Where git saw the file go, from the root. It is `old_path` if the page moved away from the file."""
    replacement: str = ""
    """The new path, in the manner of `text`."""


def by_finding(references: Iterable[DeadReference]) -> list[list[DeadReference]]:
    """Groups the references that make one finding: those on one line to one file, with any link first."""
    groups: dict[tuple[int, str], list[DeadReference]] = {}
    for reference in sorted(references, key=lambda reference: not reference.is_link):
        groups.setdefault((reference.span.line, reference.old_path), []).append(reference)
    return list(groups.values())
