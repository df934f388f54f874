"""The user's settings, the same for every entry point."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from pathspec import GitIgnoreSpec

from .files import relative_path
from .findings import Severity
from .forbid import ForbidRule
from .patterns import Pattern
from .slugs import note_addresses

STALE_ON = ("any", "code", "significant")
"""The values of `stale_on`, the strictest first."""
PUBLISH = ("all", "marked")


class HiddenPages(Struct, frozen=True):
    """What `exclude_docs` and `draft_docs` in mkdocs.yml hold back."""

    docs_dir: Path
    prefix: str
    patterns: Sequence[GitIgnoreSpec]

    def hides_file(self, file: Path) -> bool:
        return file.is_relative_to(self.docs_dir) and self._hides([relative_path(file, self.docs_dir)])

    def hides_page(self, base_name: str, route: str) -> bool:
        """Whether they name a note's address. Adding a `prefix`, or a second base, uncovers no note."""
        return self._hides(note_addresses(self.prefix, base_name, route))

    def _hides(self, spellings: Sequence[str]) -> bool:
        """The first spelling that a pattern names decides, so that `!` can let a page through."""
        for spec in self.patterns:
            verdicts = (spec.check_file(spelling).include for spelling in spellings)
            if next((verdict for verdict in verdicts if verdict is not None), False):
                return True
        return False


class BaseOptions(Struct, frozen=True):
    root: Path | None = None
    """Without one, the base is searched for upwards."""
    name: str = ""
    format: str = ""
    """Without one, it is `rebasely` or else `mage`, whichever is there."""
    memory: bool = False
    publish: str = ""
    """One of `PUBLISH`. Without one, the notes themselves decide."""
    folder: str = "."
    """Where in the root a format other than `rebasely` has its notes. It is found, not given."""
    hidden: HiddenPages | None = None


class Exemption(Struct, frozen=True):
    """An `ignore` entry. A finding must fit every part that is given."""

    rule: str = ""
    path: Pattern | None = None
    subject: str = ""


class Options(Struct, frozen=True):
    folder: Path
    """The folder of mkdocs.yml, or else the working directory."""
    root: Path | None = None
    bases: tuple[BaseOptions, ...] = (BaseOptions(),)
    checks: Mapping[str, Severity] = {}
    ignore: tuple[Exemption, ...] = ()
    forbid: tuple[ForbidRule, ...] = ()
    prefix: str = ""
    wrangler: tuple[str, ...] = ()
    """The paths of wrangler configs, as typed."""
    fail_on_error: bool = True
    diagrams: str = "builtin"
    search: str = ""
    """`builtin` or `theme`. Without one, the site's own set-up decides."""
    compare_to: str = ""
    stale_on: str = "any"
    stale_since: str = ""
    also_check: tuple[Pattern, ...] = ()
    file_name: str = "mkdocs.yml"
    repo_url: str = ""
    """As in mkdocs.yml."""
    uncommitted: bool = False
    """Whether staged, unstaged and new files count as changes. Only the command line sets it."""

    @property
    def hidden(self) -> HiddenPages | None:
        return self.bases[0].hidden

    def hiding(self, docs_dir: Path, patterns: Sequence[GitIgnoreSpec]) -> "Options":
        hidden = HiddenPages(docs_dir, self.prefix, patterns) if patterns else None
        return replace(self, bases=tuple(replace(base, hidden=hidden) for base in self.bases))
