"""Our part of one MkDocs build: the checked site, and the files and navigation that it adds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.utils import write_file
from msgspec.structs import replace

from .._model.findings import Finding, UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note, SitePage
from .._model.options import BaseOptions, Options
from .._pages.images import image_content
from .._project import Project
from .._repo.cache import BuildCache
from .._write.assets import site_assets
from .._write.html.templates import PageRenderer
from .._write.machine_readable import machine_readable_files
from .._write.report import as_text
from .._write.schemas import schema_files
from .docs_dir import DocsDir
from .host import hosting_of, theme_settings
from .log import log
from .navigation import HostNavigation, SiteNavigation
from .pages import HOME, GeneratedFile, GeneratedPage, home_page
from .wiki_links import WikiLinks


class Build:
    """Under `serve` it outlives the MkDocs build, and is read and published again after each save."""

    def __init__(
        self, options: Options, config: MkDocsConfig, cache: BuildCache, *, is_serving: bool
    ) -> None:
        # As in MkDocs, drafts show under `serve`.
        if specs := list(filter(None, (config.exclude_docs, None if is_serving else config.draft_docs))):
            docs_dir = Path(config.docs_dir).resolve()
            options = options.hiding(docs_dir, lambda path: any(each.match_file(path) for each in specs))
        self.options, self.config, self._is_serving = options, config, is_serving
        self._project = Project(options, hosting_of(config), cache)
        self._theme = theme_settings(config, cache)
        self.docs = DocsDir(config)
        self.wiki_links = WikiLinks(lambda: self._renderer)
        self.files = Files([])
        """All the site's files, once other plugins have settled them."""
        self._added: list[File] = []
        self.writers: dict[str, Callable[[], bytes]] = {}
        """What writes each file that was left to be made on request, by its destination."""
        self.is_translation = False
        """Set in the build of a further language, which links to our pages but does not write them again."""

    def read(self) -> list[str]:
        """Reads and checks the bases, and gives the reason for each that it left out. Raises `UsageError`."""
        failures = {}
        try:
            knowledge = self._project.load(site_pages=self.docs.pages)
        except UsageError:
            bases = self.options.bases
            if self._is_serving and len(bases) > 1:
                failures = {base: failure for base in bases if (failure := self._failure_of(base))}
            if len(failures) in (0, len(bases)):
                raise
            readable = replace(self.options, bases=tuple(base for base in bases if base not in failures))
            knowledge = replace(self._project, options=readable).load(site_pages=self.docs.pages)
        self._user_files = self.docs.leave_out(knowledge)
        self._make_site(knowledge)
        return list(failures.values())

    def _failure_of(self, base: BaseOptions) -> str:
        try:
            replace(self._project, options=replace(self.options, bases=(base,))).load()
        except UsageError as error:
            return f"The base `{base.name}` is left out. {error}"
        return ""

    def _make_site(self, knowledge: Knowledge) -> None:
        if self.files:
            knowledge = replace(knowledge, site_pages=tuple(self._published(knowledge)))
        self.site = self._project.site(knowledge, self._theme.style, self._user_files)
        self._renderer = PageRenderer(self.site, self._theme)

    def _published(self, knowledge: Knowledge) -> dict[SitePage, File]:
        """The user's pages that no plugin has held back, as a blog does with drafts."""
        found = ((page, self.files.get_file_from_path(page.uri)) for page in knowledge.site_pages)
        return {page: file for page, file in found if file and not file.inclusion.is_excluded()}

    def add_files(self, files: Files) -> None:
        """Adds our pages and assets, in place of those of an earlier call."""
        self.remove_files(files)
        for file in [
            file for file in files if file.src_dir == self.config.docs_dir and self.docs.is_ours(file.src_uri)
        ]:
            files.remove(file)
        # Where a clash was let through, the user's file stands.
        self._taken = {file.dest_uri.casefold() for file in files if not file.inclusion.is_excluded()}
        outline = self.site.outline
        entries = list(outline.pages)
        if "index.html" not in self._taken and not self.is_translation:
            entries.append(home_page(outline))
        # A note that was one of the site's pages keeps its name, so that links and `nav:` still find it.
        names = {note: uri for uri, note in self.docs.overlap.notes.items() if uri.endswith(".md")}
        addresses = {entry.address for entry in entries}
        pages = {}
        for entry in entries:
            if self._theme.style.file(entry.address).casefold() not in self._taken:
                name = names.get(entry.subject, "") if isinstance(entry.subject, Note) else ""
                is_free = name not in addresses and entry.kind != "backlinks" and entry.address != HOME
                pages[entry] = GeneratedPage(entry, self._renderer, self.config, name if is_free else "")
                self._put(files, pages[entry].file)
        for name, content in (site_assets() | schema_files(outline.folder(None))).items():
            if name.casefold() not in self._taken:
                self._put(files, GeneratedFile.of(self.config, name, content))
        self.navigation = SiteNavigation(outline, pages, self.config)
        # Without these, MkDocs would not find what `nav:` means by an entry such as `kb/`.
        missing = (name for name in self.navigation.named if name not in files)
        self._stand_ins = [GeneratedFile.of(self.config, name, b"") for name in missing]
        for file in self._stand_ins:
            self._put(files, file)

    def remove_files(self, files: Files) -> None:
        for file in self._added:
            if files.src_uris.get(file.src_uri) is file:
                files.remove(file)
        self._added = []

    def complete(self, nav: Navigation, files: Files, *, is_on_request: bool) -> None:
        """Finishes the site, now that other plugins have settled the user's pages and the navigation."""
        self.files, self.host_navigation = files, HostNavigation(nav, self.config)
        if len(self._published(self.site.knowledge)) < len(self.site.knowledge.site_pages):
            self._make_site(self.site.knowledge)
            self.add_files(files)
        self.publish(is_on_request=is_on_request)

    def publish(self, *, is_on_request: bool) -> None:
        """Adds our sections to the navigation, and the images and files for programs to the site."""
        config = self.config
        for site_page, file in self._published(self.site.knowledge).items():
            self.site.outline.addresses.share(site_page, file.dest_uri)
        for file in self._stand_ins:
            self.files.remove(file)
        self.navigation.add_to(self.host_navigation)
        name, description, url = config.site_name, config.site_description or "", config.site_url or ""
        programs = machine_readable_files(
            self.site, name=name, description=description, url=url, style=self._theme.style
        )
        programs |= {name: partial(image_content, image, _warn) for image, name in self.site.images.items()}
        programs = {name: write for name, write in programs.items() if name.casefold() not in self._taken}
        is_deferred = is_on_request or self.is_translation
        for page in self.navigation.pages.values():
            page.file.is_deferred = is_deferred
        for name, write in programs.items():
            # They hold every note three times over, so each goes to disk at once.
            path = Path(config.site_dir, name)
            if not is_deferred:
                write_file(write(), str(path))
            # MkDocs would take a note's Markdown copy for a page.
            if not name.endswith(".md"):
                file = GeneratedFile.of(config, name, b"" if is_deferred else path)
                file.is_deferred = is_deferred
                self._put(self.files, file)
        self.writers = programs

    @property
    def names(self) -> set[str]:
        """What `nav:` and the user's pages may call our pages and files."""
        return {file.src_uri for file in self._added} | self.navigation.named.keys()

    def _put(self, files: Files, file: File) -> None:
        if excluded := files.src_uris.get(file.src_uri):
            files.remove(excluded)
        files.append(file)
        self._added.append(file)


def _warn(finding: Finding) -> None:
    log.warning(as_text(finding))
