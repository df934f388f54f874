"""Works out the options of a command from its flags and from mkdocs.yml."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.options import BaseOptions, Options
from .._model.scope import Scope
from .._pages.hosting import Hosting
from .._project import Project
from .._read.formats import locate_bases
from .._read.site.config import SiteConfig, is_page, read_site_config
from .._read.site.options import parse_level, parse_options
from .._repo.tree import folders_upwards


class Settings(Struct, frozen=True, dict=True):
    """The options of a command, and where they came from."""

    options: Options
    site: SiteConfig | None = None
    """The mkdocs.yml that is obeyed, if any."""

    @cached_property
    def project(self) -> Project:
        if not (site := self.site):
            return Project(self.options)
        edit_uri = site.text("edit_uri_template") or site.text("edit_uri")
        options = self.options.hiding(site.docs_dir, site.hidden())
        return Project(options, Hosting(site.folder, site.docs_dir, site.text("repo_url"), edit_uri))

    def load(self, scope: Scope = Scope.ALL) -> Knowledge:
        files = self.site.files() if self.site and Scope.NOTES in scope else {}
        return self.project.load(scope, {uri: path for uri, path in files.items() if is_page(uri)})


def read_settings(root: Path | None, config_file: Path | None, checks: Sequence[str]) -> Settings:
    """The settings that these flags and the nearest mkdocs.yml give. Raises `UsageError`."""
    here = Path.cwd().resolve()
    if config_file:
        site = read_site_config(config_file)
        settings = Settings(parse_options(site.plugin or {}, site.folder, site.file.name), site)
    else:
        found = (candidate for start in filter(None, (here, root)) for candidate in _nearest_settings(start))
        settings = next(
            (candidate for candidate in found if not root or _has_root(candidate.options, root)),
            Settings(Options(here)),
        )
    options = settings.options
    if root and not _has_root(options, root):
        options = replace(options, root=root, bases=(BaseOptions(root),))
    levels = dict(options.checks)
    for entry in checks:
        rule, is_pair, level = entry.partition("=")
        if not is_pair:
            raise UsageError(f"`--check {entry}` must be RULE=LEVEL, like `--check stale=error`.")
        levels[rule.lower()] = parse_level(rule, level)
    return replace(settings, options=replace(options, checks=levels))


def _nearest_settings(start: Path) -> Iterator[Settings]:
    """The settings of the nearest mkdocs.yml, if it lists the plugin."""
    files = (folder / name for folder in folders_upwards(start) for name in ("mkdocs.yml", "mkdocs.yaml"))
    site = next((read_site_config(file) for file in files if file.is_file()), None)
    if site and site.plugin is not None:
        yield Settings(parse_options(site.plugin, site.folder, site.file.name), site)


def _has_root(options: Options, root: Path) -> bool:
    if options.bases[0].name or root == options.root:
        return root == (options.root or options.folder)
    with suppress(UsageError):
        return root == next((base.root for base in locate_bases(options)), options.folder)
    return False
