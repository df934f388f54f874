"""The user's settings, the same for every entry point."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from .findings import Severity
from .patterns import Pattern

STALE_ON = ("any", "code", "significant")
"""The values of `stale_on`, the strictest first."""


class HiddenPages(Struct, frozen=True):
    """What `exclude_docs` and `draft_docs` in mkdocs.yml hold back."""

    docs_dir: Path
    prefix: str
    matches: Callable[[str], bool]
    """Takes a path within `docs_dir`, or the address of one of our pages."""


class BaseOptions(Struct, frozen=True):
    root: Path | None = None
    """Without one, the base is searched for upwards."""
    name: str = ""
    format: str = ""
    """Without one, it is `rebasely` or else `mage`, whichever is there."""
    memory: bool = False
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

    def hiding(self, docs_dir: Path, matches: Callable[[str], bool]) -> "Options":
        hidden = HiddenPages(docs_dir, self.prefix, matches)
        return replace(self, bases=tuple(replace(each, hidden=hidden) for each in self.bases))
