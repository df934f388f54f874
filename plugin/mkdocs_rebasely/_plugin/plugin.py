"""The plugin's hooks. Each hands over to the module whose job it is."""

from pathlib import Path
from typing import Any, Literal

from jinja2 import ChoiceLoader, Environment, FileSystemLoader
from mkdocs.config.base import ConfigErrors, ConfigWarnings, LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from .._model.findings import UsageError
from .._model.options import Options
from .._read.cache import BuildCache
from .._read.gc_tuning import collect_rarely
from .._read.options import parse_options
from .._write.assets import SCRIPT, STYLESHEET, THEME
from .._write.html.templates import COMPILED_TEMPLATES
from .build import Build
from .mermaid2 import arrange_mermaid2
from .pages import GeneratedPage
from .progress import Progress
from .reporting import failure_notice, report, report_excluded, report_failure
from .watching import Watcher
from .wiki_links import WikiLinks


class RebaselyPlugin(BasePlugin[LegacyConfig]):
    """MkDocs keeps one instance through all the builds of a `serve`."""

    def __init__(self) -> None:
        self._options = Options(Path.cwd())
        self._cache = BuildCache()
        self._watcher = Watcher()
        self._progress = Progress()
        self._is_serving = False
        self._build: Build | None = None
        self._failure = ""
        """Why there is no build, which only a served site lives to show."""

    def load_config(
        self, options: dict[str, Any], config_file_path: str | None = None
    ) -> tuple[ConfigErrors, ConfigWarnings]:
        super().load_config({}, config_file_path)
        try:
            self._options = parse_options(options, Path(config_file_path or "mkdocs.yml").parent.resolve())
        except UsageError as error:
            raise PluginError(f"Plugin 'rebasely': {error}") from error
        return [], []

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._is_serving = command == "serve"
        collect_rarely()

    # Before mermaid2, which looks for its library as soon as it is configured.
    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        # First in the list, so that the user's own styles win.
        config.extra_css.insert(0, STYLESHEET)
        config.extra_javascript.append(SCRIPT)
        arrange_mermaid2(config, self._options.diagrams)

    # The last moment at which failing leaves the previous site whole.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._cache.start_round()
        self._watcher.is_paused = True
        self._progress.begin("Reading and checking the knowledge base")
        try:
            self._build, self._failure = Build(self._options, config, self._cache), ""
        except UsageError as error:
            self._build, self._failure = None, str(error)
            report_failure(self._failure, config, is_serving=self._is_serving)
        self._watcher.follow(self._options, config, self._build.site if self._build else None)
        if self._build:
            report(self._build.site.findings, self._options, config, is_serving=self._is_serving)
            report_excluded(self._build.excluded_notes(), config, is_serving=self._is_serving)
            config.markdown_extensions.append(WikiLinks(self._build))  # type: ignore[arg-type]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._build:
            self._build.add_files(files)

    # After plugins that build the navigation anew.
    @event_priority(-90)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._build:
            self._progress.begin("Preparing the files for programs")
            self._build.complete(nav, files)
        self._progress.begin("Rendering pages", len(files.documentation_pages()))

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        self._progress.advance()
        return failure_notice(self._failure) + html

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.loader = ChoiceLoader([*filter(None, [env.loader]), FileSystemLoader(THEME)])
        env.bytecode_cache = env.bytecode_cache or COMPILED_TEMPLATES
        if self._build:
            env.globals["rebasely_sidebar"] = self._build.navigation.material_sidebar
        self._progress.begin("Writing pages", len(files.documentation_pages()))

    # Search plugins index `page.content` in this event, at the default priority.
    @event_priority(90)
    def _before_search(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        if isinstance(page, GeneratedPage):
            page.show_to_search()

    @event_priority(-10)
    def _after_search(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        if isinstance(page, GeneratedPage):
            page.show_to_theme()
        if self._build:
            self._build.navigation.arrange_for(page)
        self._progress.advance()

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        if isinstance(page, GeneratedPage):
            page.forget_sidebar()

    # Before the search plugin writes its index.
    @event_priority(90)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._end_build()

    def on_build_error(self, *, error: Exception) -> None:
        self._end_build()

    def _end_build(self) -> None:
        self._progress.end()
        self._watcher.is_paused = False

    def on_serve(self, server: LiveReloadServer, /, **_: object) -> None:
        self._is_serving = True
        self._watcher.start(server)

    def on_shutdown(self) -> None:
        self._watcher.stop()
