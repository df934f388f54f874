"""The plugin's event handlers. Each passes its work to the module whose job it is."""

from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from mkdocs.utils.templates import TemplateContext

from .._gc_tuning import collect_rarely
from .._model.findings import UsageError
from .._model.options import Options
from .._progress import Progress
from .._read.site.options import parse_options
from .._repo.cache import BuildCache
from .._sources.site_dir import refuse_to_clean_sources
from .._write.assets import SCRIPT, STYLESHEET
from .._write.html.notice import with_notice
from .build import Build
from .dirty import undo_dirty
from .host import search_plugins
from .log import log
from .mermaid2 import arrange_mermaid2
from .pages import GeneratedPage
from .reporting import report, report_failure
from .search import index_files, take_over_box, uses_our_search
from .serve.on_request import OnRequest
from .serve.server import LiveServer, will_live_reload
from .theme import add_templates


class RebaselyPlugin(BasePlugin[LegacyConfig]):
    """Publishes the knowledge bases. MkDocs keeps one instance through all the builds of a `serve`."""

    def __init__(self) -> None:
        self._options = Options(Path.cwd())
        self._cache = BuildCache()
        self._progress = Progress(log.info)
        self._server = LiveServer(self._refresh)
        self._is_serving = self._is_live = self._is_dirty = self._has_our_search = False
        self._build: Build | None = None
        self._on_request: OnRequest | None = None
        self._failures: list[str] = []
        """Why a base could not be read. This ends a build, but a served site shows it on every page."""

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        super().load_config({}, config_file_path)
        file = Path(config_file_path or "mkdocs.yml")
        try:
            self._options = parse_options(options, file.parent.resolve(), file.name)
        except UsageError as error:
            raise PluginError(f"Plugin 'rebasely': {error}") from error
        return [], []

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        collect_rarely()
        self._is_serving, self._is_dirty = command == "serve", dirty
        self._is_live = self._is_serving and will_live_reload()

    # Before mermaid2 looks for its library, and before the search plugin fills in its defaults.
    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self._has_our_search = uses_our_search(config, self._options.search)
        if STYLESHEET not in config.extra_css:
            # First in the list, so that the user's own styles win.
            config.extra_css.insert(0, STYLESHEET)
            config.extra_javascript.append(SCRIPT)
        arrange_mermaid2(config, self._options.diagrams)

    # MkDocs cleans the site folder next, so this is the last moment at which failing destroys nothing.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if self._build and self._build.config is config and _is_multilingual(config):
            self._build.is_translation = True
            return
        self._progress.begin("Reading and checking the knowledge base")
        if self._is_live and not (self._build or self._failures):
            # Before reading, so that no save is missed.
            self._server.watcher.watch({self._options.folder})
        self._build = self._on_request = None
        build = Build(self._options, config, self._cache, is_serving=self._is_serving)
        if self._read(build):
            try:
                refuse_to_clean_sources(Path(config.site_dir), build.site)
            except UsageError as error:
                raise PluginError(str(error)) from error
            config.markdown_extensions.append(build.wiki_links)  # type: ignore[arg-type]
            self._build = build
            if self._is_live and not _is_multilingual(config):
                self._on_request = OnRequest(build, has_our_search=self._has_our_search)
        self._report(config)

    def _read(self, build: Build) -> bool:
        """Reads the knowledge bases, and says whether there is anything to publish."""
        self._cache.start_round()
        try:
            self._failures = build.read()
        except UsageError as error:
            self._failures = [str(error)]
            return False
        return True

    def _report(self, config: MkDocsConfig) -> None:
        for failure in self._failures:
            report_failure(failure, config, is_serving=self._is_serving)
        if self._build:
            report(self._build, is_serving=self._is_serving)
        self._server.follow(self._options, config, self._build, self._failures)

    def _refresh(self) -> bool:
        """Brings a served site up to date without MkDocs, and says whether that was possible."""
        build, on_request = self._build, self._on_request
        if not build or not on_request or self._failures:
            return False
        if not self._read(build) or self._failures or not on_request.refresh():
            return False
        self._report(build.config)
        return True

    # Early, so that plugins such as mkdocs-redirects find our pages.
    @event_priority(50)
    def _add_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._build:
            self._build.add_files(files)

    # mkdocs-static-i18n, at -100, drops every page that is not a file in docs_dir.
    @event_priority(-99)
    def _hide_from_i18n(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._build and _is_multilingual(config):
            self._build.remove_files(files)

    @event_priority(-101)
    def _add_after_i18n(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if _is_multilingual(config):
            self._add_files(files, config=config)

    on_files = CombinedEvent(_add_files, _hide_from_i18n, _add_after_i18n)

    # After plugins that build the navigation anew, as mkdocs-static-i18n does.
    @event_priority(-101)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._is_dirty:
            undo_dirty(
                config,
                files,
                is_serving=self._is_serving and not (self._build and self._build.is_translation),
            )
        if self._build:
            self._progress.begin("Writing the files for programs")
            self._build.complete(nav, files, is_on_request=self._on_request is not None)
        self._progress.begin("Rendering pages", len(files.documentation_pages()))

    @event_priority(-200)
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self._progress.advance()
        if self._on_request:
            self._on_request.remember(page, html)

    def _add_templates(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        add_templates(env, self._build)
        if self._build and self._has_our_search:
            take_over_box(env)

    # After plugins that finish a page's content in this event.
    @event_priority(-200)
    def _before_writing(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._on_request:
            self._on_request.prepare(env)
        self._progress.begin("Writing pages", len(files.documentation_pages()))

    on_env = CombinedEvent(_add_templates, _before_writing)

    # Search plugins index `page.content` in this event, at the default priority.
    @event_priority(90)
    def _before_search(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, **_: object
    ) -> None:
        if isinstance(page, GeneratedPage):
            page.show_to_search(search_plugins(config)[0].search_index if self._has_our_search else None)

    @event_priority(-10)
    def _after_search(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        if isinstance(page, GeneratedPage):
            page.show_to_theme()
        if self._build:
            self._build.navigation.arrange_for(page)
        self._progress.advance()

    on_page_context = CombinedEvent(_before_search, _after_search)

    @event_priority(-200)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if isinstance(page, GeneratedPage):
            page.release()
        problems = self._build.problems_on(page.file.src_uri) if self._build and self._is_serving else []
        return with_notice(output, [*self._failures, *problems])

    # After plugins that read the search index, which is about to be replaced.
    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._build and self._has_our_search and not self._on_request:
            self._progress.begin("Writing the search index")
            entries = search_plugins(config)[0].search_index.entries
            for name, content in index_files(self._build.navigation.pages.values(), entries).items():
                write_file(content, f"{config.site_dir}/{name}")
        self._progress.end()
        self._server.offer(self._on_request)

    def on_build_error(self, *, error: Exception) -> None:
        self._progress.end()

    # After plugins that add watches.
    @event_priority(-200)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: object) -> None:
        self._is_serving = True
        self._server.attach(server, config)

    def on_shutdown(self) -> None:
        self._server.watcher.stop()


def _is_multilingual(config: MkDocsConfig) -> bool:
    """Whether mkdocs-static-i18n is on. It builds the same config again for each further language."""
    return "i18n" in config.plugins
