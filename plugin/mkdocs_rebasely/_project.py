"""The steps from the user's options to a checked site, for the plugin, the command line and MCP alike."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct, field

from ._check import run_checks
from ._model.findings import Finding
from ._model.knowledge import Knowledge
from ._model.options import Options
from ._model.scope import Scope
from ._pages.addresses import UrlStyle
from ._pages.clashes import find_clashes
from ._pages.forge import Forge
from ._pages.hosting import Hosting
from ._pages.outline import Outline
from ._pages.site import Site
from ._read.load import load
from ._repo.cache import BuildCache


class Project(Struct, frozen=True):
    """The knowledge bases that one set of options names."""

    options: Options
    hosting: Hosting | None = None
    """What mkdocs.yml says about the repository. Without it, only the git remote counts."""
    cache: BuildCache = field(default_factory=BuildCache)

    def load(self, scope: Scope = Scope.ALL, site_pages: Mapping[str, Path] | None = None) -> Knowledge:
        """Reads the bases, and the site's own pages by their paths in `docs_dir`. Raises `UsageError`."""
        return load(self.options, self.cache, site_pages, scope)

    def check(
        self, knowledge: Knowledge, scope: Scope = Scope.ALL, more: Iterable[Finding] = ()
    ) -> tuple[Finding, ...]:
        """The findings within the scope, and `more`, at the levels that the user has set."""
        return run_checks(knowledge, self.options, scope, more)

    def site(
        self,
        knowledge: Knowledge,
        style: UrlStyle = UrlStyle.DIRECTORY,
        user_files: Mapping[str, str] | None = None,
        scope: Scope = Scope.ALL,
    ) -> Site:
        """Outlines and checks the site. `user_files` has the path of each by its destination."""
        outline = Outline(knowledge, self.options)
        findings = self.check(knowledge, scope, find_clashes(outline, style, user_files or {}))
        forge = self.hosting.forge if self.hosting else Forge.of
        return Site(outline, findings, {base: forge(base) for base in knowledge.bases})
