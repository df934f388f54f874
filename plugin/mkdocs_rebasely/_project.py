"""The steps from the user's options to a checked site, for the plugin, the command line and MCP alike."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from ._check import check_pages, run_checks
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
from ._publish import public_part
from ._publish.findings import Findings, split_findings
from ._read.load import load
from ._repo.cache import BuildCache


class Project(Struct, frozen=True):
    """The knowledge bases that one set of options names."""

    options: Options
    hosting: Hosting | None = None
    """What mkdocs.yml says about the repository. Without it, only the git remote counts."""
    cache: BuildCache = field(default_factory=BuildCache)

    def load(self, scope: Scope = Scope.ALL, site_pages: Mapping[str, Path] | None = None) -> Knowledge:
        """Reads every note, private ones too, and the site's own pages by their paths in `docs_dir`.

        Raises `UsageError`.
        """
        options = replace(self.options, repo_url=self.hosting.repo_url) if self.hosting else self.options
        return load(options, self.cache, site_pages, scope)

    def public(self, knowledge: Knowledge, *, keeps_checked: bool = False) -> Knowledge:
        """The part that may leave the folder. Only `context` and `diff` name the checked pages."""
        return public_part(knowledge, self.cache, self.options.prefix, keeps_checked=keeps_checked)

    def check(
        self, knowledge: Knowledge, scope: Scope = Scope.ALL, more: Sequence[Finding] = ()
    ) -> tuple[Finding, ...]:
        """The findings within the scope, and `more`, at the levels that the user has set."""
        return self.findings(knowledge, self.public(knowledge), scope, more).all

    def findings(
        self, knowledge: Knowledge, public: Knowledge, scope: Scope, more: Sequence[Finding] = ()
    ) -> Findings:
        """As `check`, with those that may be published set apart."""
        findings = Findings(run_checks(public, self.options, scope, more))
        if public.bases is not knowledge.bases or public.site_pages is not knowledge.site_pages:
            findings = split_findings(
                run_checks(knowledge, self.options, scope, more), findings.public, knowledge
            )
        if not knowledge.checked:
            return findings
        return findings.with_pages(knowledge.checked, check_pages(knowledge, self.options, scope))

    def site(
        self,
        knowledge: Knowledge,
        style: UrlStyle = UrlStyle.DIRECTORY,
        user_files: Mapping[str, str] | None = None,
        scope: Scope = Scope.ALL,
    ) -> Site:
        """The site of the public part. `user_files` has the path of each by its destination."""
        return self.checked_site(knowledge, self.public(knowledge), style, user_files or {}, scope)[0]

    def checked_site(
        self,
        knowledge: Knowledge,
        public: Knowledge,
        style: UrlStyle,
        user_files: Mapping[str, str],
        scope: Scope = Scope.ALL,
    ) -> tuple[Site, Findings]:
        """As `site`, with the findings that its authors get."""
        destinations = {path: destination for destination, path in user_files.items()}
        own_pages = {page: destinations.get(page.path, page.uri) for page in public.site_pages}
        outline = Outline(public, self.options, own_pages)
        findings = self.findings(knowledge, public, scope, list(find_clashes(outline, style, user_files)))
        forge = self.hosting.forge if self.hosting else Forge.of
        return Site(outline, findings.public, {base: forge(base) for base in public.bases}), findings
