"""Makes the files of a served site when they are asked for, by the steps and events of a MkDocs build."""

import gzip
import re
from collections.abc import Callable
from copy import copy, deepcopy
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import Environment, Template
from mkdocs import utils
from mkdocs.commands.build import get_context
from mkdocs.structure.files import File
from mkdocs.structure.pages import Page

from ..._write.search.files import FOLDER as SEARCH_FOLDER
from ..build import Build
from ..host import search_plugins
from ..pages import GeneratedPage
from ..search import index_files

_SEARCH_INDEX = "search/search_index.json"
_WORD = re.compile(r"""[^\s/'"()<>\[\]#?]+""")
_DRAFT_MARKER = (
    '<div class="mkdocs-draft-marker" title="This page will not be included into the built site.">DRAFT</div>'
)


class OutdatedError(Exception):
    """The site changed while one of its files was being made."""


class OnRequest:
    """MkDocs skips our pages, and the user's are written again only after a save, since they show ours."""

    def __init__(self, build: Build, *, has_our_search: bool) -> None:
        self._build, self._config, self._has_our_search = build, build.config, has_our_search
        self._rendered: dict[File, str] = {}
        """The HTML that each of the user's pages was rendered to."""
        self._unwritten: dict[File, Page] = {}
        """A copy of each of the user's pages from before it was written, since plugins change it then."""
        self.writers: dict[str, Callable[[], bytes]] = {}
        """What makes each file, by its destination. Only one may run at a time."""
        self.is_outdated = False

    def remember(self, page: Page, html: str) -> None:
        if not isinstance(page, GeneratedPage):
            self._rendered[page.file] = html

    def prepare(self, env: Environment) -> None:
        """Takes over from MkDocs, which has rendered the user's pages and is about to write them."""
        self._env = env
        self._templates = [*self._config.theme.static_templates & {*env.list_templates()}]
        self._templates += [name for name in self._config.extra_templates if name in self._build.files]
        self._unwritten = {file: _snapshot(file.page) for file in self._rendered if file.page}
        # A link or a plugin's setting, such as a redirect, may name a page of ours.
        texts = [page.markdown or "" for page in self._unwritten.values()]
        texts += [
            repr(plugin.config) for plugin in self._config.plugins.values() if hasattr(plugin, "config")
        ]
        self._mentioned = set(_WORD.findall(unquote(" ".join([*texts, *self._build.host_navigation.names]))))
        self._list_writers()

    @property
    def gathered(self) -> list[str]:
        """The files that gather all pages, and that MkDocs therefore writes without ours."""
        return [*self._templates, "sitemap.xml.gz", _SEARCH_INDEX]

    @property
    def user_pages(self) -> list[str]:
        return [file.dest_uri for file in self._unwritten]

    def refresh(self) -> bool:
        """Follows the bases as they were just read. False if only a MkDocs build can do that."""
        build, names = self._build, self._build.names
        build.add_files(build.files)
        if any(_WORD.findall(name)[-1] in self._mentioned for name in names ^ build.names):
            return False
        outdated = build.wiki_links.take_outdated_pages()
        for file, unwritten in self._unwritten.items():
            if file.page and file.src_uri in outdated:
                # What a plugin did to the content outside the page's own events can't be done again.
                if unwritten.content != self._rendered[file]:
                    return False
                self._render(file.page)
                self._unwritten[file] = _snapshot(file.page)
        build.publish(is_on_request=True)
        self._list_writers()
        return True

    def _list_writers(self) -> None:
        ours = self._build.navigation.pages.values()
        self._files = [file for file in self._build.files if file.page and file.inclusion.is_in_serve()]
        pages = [*(file.page for file in self._unwritten if file.page), *ours]
        self.writers = {page.file.dest_uri: partial(self._write_page, page) for page in pages}
        self.writers |= self._build.writers | {
            name: partial(self._write_template, name) for name in self._templates
        }
        if "sitemap.xml" in self.writers:
            self.writers["sitemap.xml.gz"] = lambda: gzip.compress(self._write_template("sitemap.xml"))
        self._our_index = cache(partial(self._index_files, self._files, list(ours)))

    def background_writer(self, name: str) -> Callable[[], bytes | None] | None:
        """What makes a file of a search index, or finds that there is none of that name.

        That is slow, but changes nothing, so it may run beside other requests. It may raise `OutdatedError`.
        """
        if name == _SEARCH_INDEX and search_plugins(self._config):
            return partial(self._write_theme_index, self._files)
        if name.startswith(f"{SEARCH_FOLDER}/") and self._has_our_search:
            index = self._our_index
            return lambda: index().get(name)
        return None

    def _render(self, page: Page) -> None:
        config, files = self._config, self._build.files
        config._current_page = page  # The `!relative` tag reads this, and nothing public sets it.
        page.render(config, files)
        page.content = config.plugins.on_page_content(
            page.content or "", page=page, config=config, files=files
        )

    def _write_page(self, page: Page) -> bytes:
        config, files, nav = self._config, self._build.files, self._build.host_navigation.nav
        if isinstance(page, GeneratedPage):
            page = config.plugins.on_pre_page(page, config=config, files=files)
            page.read_source(config)
            page.markdown = config.plugins.on_page_markdown("", page=page, config=config, files=files)
            self._render(page)
        else:
            unwritten = _snapshot(self._unwritten[page.file])
            page.content, page.toc = unwritten.content, unwritten.toc
        page.active = True
        try:
            template = self._env.get_template(page.meta.get("template", "main.html"))
            context = get_context(nav, self._files, config, page)
            context = config.plugins.on_page_context(context, page=page, config=config, nav=nav)
            if page.file.inclusion.is_excluded():
                page.content = _DRAFT_MARKER + (page.content or "")
            output = config.plugins.on_post_page(template.render(context), page=page, config=config)
        finally:
            page.active = False
        return output.encode(errors="xmlcharrefreplace")

    def _write_template(self, name: str) -> bytes:
        config, plugins = self._config, self._config.plugins
        extra = self._build.files.get_file_from_path(name) if name in config.extra_templates else None
        template = Template(extra.content_string) if extra else self._env.get_template(name)
        template = plugins.on_pre_template(template, template_name=name, config=config)
        top = urlsplit(config.site_url or "/").path
        base_url = top if utils.is_error_template(name) else utils.get_relative_url(".", name)
        self._build.navigation.arrange_for(None)
        context = get_context(self._build.host_navigation.nav, self._files, config, base_url=base_url)
        context = plugins.on_template_context(context, template_name=name, config=config)
        return plugins.on_post_template(template.render(context), template_name=name, config=config).encode()

    def _write_theme_index(self, files: list[File]) -> bytes:
        search, config = self._indexed(files, files), copy(self._config)
        with TemporaryDirectory() as config.site_dir:
            search.on_post_build(config=config)
            return Path(config.site_dir, _SEARCH_INDEX).read_bytes()

    def _index_files(self, files: list[File], ours: list[GeneratedPage]) -> dict[str, bytes]:
        others = [file for file in files if not isinstance(file.page, GeneratedPage)]
        return index_files(ours, self._indexed(others, files).search_index.entries)

    def _indexed(self, chosen: list[File], files: list[File]) -> Any:
        """A copy of the search plugin that has indexed a copy of each chosen page."""
        search = copy(search_plugins(self._config)[-1])
        search.search_index = type(search.search_index)(**search.config)
        for file in chosen:
            if self.is_outdated or files is not self._files:
                raise OutdatedError
            page = copy(self._unwritten.get(file, file.page))
            if isinstance(page, GeneratedPage):
                page.read_source(self._config)
                page.show_to_search(search.search_index if self._has_our_search else None)
            search.on_page_context({}, page=page, config=self._config, nav=None)
        return search


def _snapshot(page: Page) -> Page:
    snapshot = copy(page)
    snapshot.toc = deepcopy(page.toc)
    return snapshot
