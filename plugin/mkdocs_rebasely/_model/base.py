"""One knowledge base, with all that was read about it."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from msgspec import Struct

from .architecture import Architecture, Component
from .changes import Changes
from .code import CodeFacts
from .files import FileSet
from .findings import Finding
from .format import FormatRules
from .history import Freshness, History
from .moves import Moves
from .notes import Note, Notebook
from .patterns import Pattern
from .references import DeadReference
from .symbols import MissingSymbol
from .workflows import Workflow


class Origin(Struct, frozen=True):
    """Where the repository is hosted, as far as git knows."""

    url: str = ""
    """A web address without credentials."""
    branch: str = ""
    """For a submodule, the commit that is checked out."""
    submodules: Mapping[str, "Origin"] = {}
    """Those of the repositories within this one, by their folders from its top, each with a final slash."""


class Base(Struct, frozen=True, eq=False):
    name: str
    """Empty unless it is one of `bases`."""
    format: FormatRules
    root: Path
    files: FileSet
    location: str = "."
    """Its root, relative to the root that reports use."""
    absent: FileSet = FileSet(())
    """The files that git tracks, and that a sparse checkout has left out."""
    notebook: Notebook | None = None
    architecture: Architecture | None = None
    workflows: tuple[Workflow, ...] = ()
    history: History = History()
    code: CodeFacts = CodeFacts()
    line_counts: Mapping[str, int] = {}
    """The length of each file that a note links to by line."""
    missing_symbols: Mapping[str, MissingSymbol] = {}
    """By the text of each pattern in `describes` whose symbol can't be found."""
    quotable_files: frozenset[str] = frozenset()
    """Of the changed files of its stale notes, those whose changed lines a site may show."""
    moves: Moves = Moves()
    dead_references: Mapping[str, tuple[DeadReference, ...]] = {}
    """By the path of the note that has them."""
    file_address: re.Pattern[str] | None = None
    """Matches what stands before the path in the web address of one of its files."""
    origin: Origin = Origin()
    findings: tuple[Finding, ...] = ()
    """Those about the folder as a whole."""
    changes: Changes | None = None
    """Set where there is a revision to compare with."""

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.notebook.notes if self.notebook else ()

    @property
    def index(self) -> Note | None:
        return self.notebook.index if self.notebook else None

    @property
    def notes_with_index(self) -> tuple[Note, ...]:
        return self.notebook.with_index if self.notebook else ()

    @property
    def components(self) -> Mapping[str, Component]:
        return self.architecture.components if self.architecture else {}

    @property
    def top(self) -> Path:
        """The top of its repository."""
        return self.root.parents[depth - 1] if (depth := self.files.prefix.count("/")) else self.root

    def has_files(self, pattern: Pattern) -> bool:
        """Whether a pattern matches any file, checked out or not."""
        return bool(self.files.matching(pattern) or self.absent.matching(pattern))

    def freshness(self, note: Note) -> Freshness | None:
        return self.history.freshness.get(note.path)

    def state(self, note: Note) -> str | None:
        """`fresh`, `stale` or `unknown`; None for a note that describes no code."""
        return freshness.state if (freshness := self.freshness(note)) else None

    def lacks_a_symbol(self, note: Note) -> bool:
        """Whether a note describes a symbol that can't be found."""
        return any(pattern.text in self.missing_symbols for pattern in note.describes)

    def last_review(self, note: Note) -> tuple[date | None, str]:
        """When a note was last reviewed, by its frontmatter or by a review, and by whom if that is known."""
        reviews = self.history.reviews.get(note.path)
        if reviews and reviews[-1].day >= (note.reviewed or date.min):
            return reviews[-1].day, reviews[-1].reviewer
        return note.reviewed, ""

    def changed_gaps(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those about what the map lacks whose code or binding is in a file that the working tree changes."""
        files = {("unowned-code", folder): paths for folder, paths in self.code.unowned.items()}
        files |= {("unmapped-binding", e.binding.name): (e.path, e.binding.path) for e in self.code.unmapped}
        files |= {
            ("unmapped-service", service.id): (service.path,) for service in self.code.unmapped_services
        }
        changed = self.changes.files if self.changes else ()
        own = (finding for finding in findings if finding.base == self.name)
        return [
            finding
            for finding in own
            if any(path in changed for path in files.get((finding.rule, finding.subject), ()))
        ]

    def review_command(self, note: Note) -> str:
        freshness = self.freshness(note)
        is_uncommitted = freshness and any(not change.commit.sha for change in freshness.changes)
        flag = " --uncommitted" if is_uncommitted else ""
        return f"mkdocs-rebasely review {shlex.quote(self.qualified(note.id))}{flag}"

    def qualified(self, name: str) -> str:
        """A name with that of the base before it, as other bases write it."""
        return f"{self.name}/{name}" if self.name else name

    def reported_path(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.location, path))
