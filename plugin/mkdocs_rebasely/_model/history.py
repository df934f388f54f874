"""What git history says about the notes."""

from collections.abc import Mapping
from datetime import date
from typing import Literal

from msgspec import Struct

from .findings import Finding
from .passages import ChangedLine


class Commit(Struct, frozen=True):
    sha: str
    """Empty for the uncommitted changes, where those count as a commit."""
    day: date
    subject: str

    @property
    def label(self) -> str:
        """What a message calls it."""
        return f"{self.sha[:7]} ({self.day})" if self.sha else "your uncommitted work"


class Change(Struct, frozen=True):
    """A commit that counts against a note."""

    commit: Commit
    paths: tuple[str, ...]
    """The described files that it changed or deleted."""


class FileChange(Struct, frozen=True):
    """The net change to one described file, or to the described symbols in it."""

    path: str
    minor_because: str
    """Why `stale_on` passes over it, such as "tests". It is empty for a change that counts."""
    size: int = 0
    """How many tokens were added, removed or replaced."""
    names: tuple[str, ...] = ()
    """The names and values in the note's backticks whose lines or definitions it changes."""
    lines: tuple[ChangedLine, ...] = ()
    problem: str = ""
    """Why its versions could not be compared, so that it counts. It completes "it ...", as in "is binary"."""
    diff: str = ""
    """Kept only for a review."""
    former_path: str = ""
    blobs: tuple[str, str] = ("", "")
    """The ids of its content before and after."""
    is_only_moved: bool = False
    """It has a new path, and no change to its logic."""


class VanishedName(Struct, frozen=True):
    """A name or path in a note's backticks that its code had at the last review, and no code has now."""

    name: str
    line: int
    commit: Commit
    new_name: str
    """Empty unless the diff makes it plain."""
    is_inherited: bool


class Fingerprint(Struct, frozen=True):
    """Hashes of the described part of a file."""

    pairs: int
    """The sum of those of each two neighbouring lines."""
    text: int
    syntax: int
    """That of its tree, without layout and comments. It is 0 if the file is not parsed."""


class SeenFile(Struct, frozen=True):
    """A version of a file that a reviewer had before them."""

    key: int
    """A hash of its path."""
    blob: int
    """The start of its id in git, which is 0 for a deleted file."""
    fingerprint: Fingerprint | None
    """None if it is no text."""


class Review(Struct, frozen=True):
    """A record that someone checked a note against its code."""

    path: str
    reviewer: str
    day: date
    commit: str = ""
    """The commit that was checked out."""
    nonce: str = ""
    """Empty for version 1, which does not say what was seen."""
    files: tuple[SeenFile, ...] = ()


class Freshness(Struct, frozen=True):
    """Whether the code that a note describes has changed since its last edit."""

    state: Literal["fresh", "stale", "unknown"]
    changes: tuple[Change, ...] = ()
    """The newest commits that count against the note, newest first."""
    change_count: int = 0
    """How many count against it in all."""
    since: str = ""
    """The commit of its last edit or review."""
    until: str = ""
    """The first commit that has all the changes that count."""
    files: tuple[FileChange, ...] = ()
    """What changed since then, the most changed first."""
    would_pass_under: str = ""
    """The strictest `stale_on` that would not make it stale, if there is one."""
    is_inherited: bool = False
    """It is stale in the revision that `stale_since` names, and the branch adds nothing that counts."""
    vanished: tuple[VanishedName, ...] = ()

    @property
    def minor_changes(self) -> list[FileChange]:
        return [file for file in self.files if file.minor_because]


class History(Struct, frozen=True):
    freshness: Mapping[str, Freshness] = {}
    """By the path of each note that describes code."""
    last_edits: Mapping[str, Commit] = {}
    """By a note's path, where its last edit is committed and known."""
    findings: tuple[Finding, ...] = ()
    reviews: Mapping[str, tuple[Review, ...]] = {}
    """By a note's path, the latest last."""
    exists: bool = True
    """False outside git, and before the first commit."""
