"""Notes, and the pages of the site that link to them."""

import posixpath
import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Literal

from msgspec import Struct

from .body import Body
from .findings import Finding
from .nodes import Link
from .patterns import Pattern
from .status import MARKED, SUPERSEDED, is_in_force

FOLDERS = {"concept": "concepts", "guide": "guides", "decision": "decisions"}

Privacy = Literal["unmarked", "public", "private", "unknown"]
"""Whether a note may be published: its author said nothing, yes, no, or something that can't be read."""


class Note(Struct, frozen=True, eq=False):
    id: str
    path: str
    type: str
    """`concept`, `guide`, `decision` or `index`; other formats bring words of their own."""
    title: str
    body: Body
    group: str = ""
    """The route of the list that it is in. A private note may be in none."""
    route: str = ""
    """Its address below `kb/`, before it is made safe for a URL."""
    aliases: tuple[str, ...] = ()
    """Other names that a `[[link]]` may use, where no other note has them."""
    scope: str = ""
    """Its project within a hub. A name that several notes have means the one in the same scope."""
    owners: tuple[str, ...] = ()
    reviewed: date | None = None
    component: str = ""
    describes: tuple[Pattern, ...] = ()
    number: str = ""
    status: str = ""
    """One of `status.STATUSES`, or else as typed."""
    superseded_by: str = ""
    """The successor, named as in a `[[link]]`."""
    other_successors: tuple[str, ...] = ()
    """Where several notes replace it together."""
    has_private_successor: bool = False
    """It is superseded by a note whose name is not published."""
    is_superseded_from_outside: bool = False
    """Only a note of another base says that it is superseded."""
    supersedes: tuple[Link, ...] = ()
    """What it claims to replace, where its own base does not act on that."""
    translation_of: str = ""
    """The id of the record that it repeats in another language."""
    language: str = ""
    """That of a translation, as its path gives it."""
    tags: tuple[str, ...] = ()
    details: tuple[tuple[str, str], ...] = ()
    """Further labels and values for its header, in formats that have them."""
    lines: Mapping[str, int] = {}
    """The line of each frontmatter key, by the name that .rebasely has for it."""
    is_damaged: bool = False
    """Its file or frontmatter could not be read, so what it lacks proves nothing."""
    privacy: Privacy = "unmarked"
    says_publish: bool = False
    """It has `publish: true`, even if it is a draft as well."""

    @property
    def is_private(self) -> bool:
        return self.privacy in ("private", "unknown")

    @property
    def has_title(self) -> bool:
        return bool(self.body.title) or "title" in self.lines

    @property
    def is_superseded(self) -> bool:
        return self.status == SUPERSEDED or bool(self.superseded_by)

    @property
    def effective_status(self) -> str:
        """The status to show: a note that names a successor never passes for current."""
        return SUPERSEDED if self.is_superseded else self.status

    @property
    def mark(self) -> str:
        """The status, if it is one that every link to the note shows."""
        return self.effective_status if self.effective_status in MARKED else ""

    @property
    def owner(self) -> str:
        return ", ".join(self.owners)

    @property
    def is_in_force(self) -> bool:
        return is_in_force(self.effective_status, is_decision=self.type in ("decision", "translation"))

    def line_of(self, key: str) -> int:
        return self.lines.get(key, 1)

    def finding(self, rule: str, line: int, message: str, hint: str) -> Finding:
        return Finding(rule, self.path, line, self.id, message, hint)


class Group(Struct, frozen=True):
    """A list of notes with a page of its own."""

    route: str
    title: str
    is_decision_log: bool = False


class Notebook(Struct, frozen=True):
    """The notes of one base."""

    folder: str
    index: Note | None
    notes: tuple[Note, ...]
    """In the order that lists show them, without the index."""
    groups: tuple[Group, ...]
    findings: tuple[Finding, ...] = ()
    generated: re.Pattern[str] | None = None
    """The names of files that the format's own tool writes. They are no notes, and need not exist."""
    is_opt_in: bool = False
    """Only the notes that are marked for it are published."""

    @classmethod
    def refused(cls, finding: Finding) -> "Notebook":
        """One with no notes, for the folder that a finding is about."""
        return cls(finding.path, None, (), (), (finding,))

    @property
    def with_index(self) -> tuple[Note, ...]:
        return (self.index, *self.notes) if self.index else self.notes


class SitePage(Struct, frozen=True, eq=False):
    """One of the site's ordinary pages."""

    uri: str
    """Relative to `docs_dir`."""
    path: str
    """Relative to the root."""
    title: str
    body: Body
    file: Path
    is_private: bool = False
    """mkdocs.yml keeps it out of the site."""
    describes_code: bool = False

    @property
    def own_links(self) -> list[Link]:
        """The links that we resolve: MkDocs knows no `[[link]]`, no embed, and no file outside `docs_dir`."""

        def names_map_or_symbol(link: Link) -> bool:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(self.uri), link.target))
            is_symbol = link.fragment and not link.lines and not path.endswith(".md")
            return (
                link.kind == "link"
                and path.startswith("../")
                and bool(is_symbol or path.endswith((".yaml", ".yml")))
            )

        return [
            link
            for link in self.body.links
            if link.kind == "wiki" or link in self.body.embeds or names_map_or_symbol(link)
        ]
