"""Our part of one MkDocs build: the checked site, and the files and navigation that it adds."""

from functools import partial
from pathlib import Path, PurePosixPath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.utils import write_file
from msgspec.structs import replace

from .._model.findings import Finding, UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note, SitePage
from .._model.options import BaseOptions, Options
from .._project import Project
from .._publish.addresses import PrivateAddresses
from .._publish.docs_files import texts_in
from .._read.linked.files import read_image
from .._repo.cache import BuildCache
from .._write.assets import site_assets
from .._write.html.templates import PageRenderer
from .._write.report import as_text
from .._write.schemas import schema_files
from .._write.site_files import HOME, SiteFiles, Writers
from .dirty import remove_earlier_output
from .docs_dir import DocsDir
from .host import hosting_of, theme_settings
from .log import log
from .navigation import HostNavigation, SiteNavigation
from .pages import GeneratedFile, GeneratedPage, home_page
from .wiki_links import WikiLinks


class Build:
    """Under `serve` it outlives the MkDocs build, and is read and published again after each save."""

    def __init__(
        self, options: Options, config: MkDocsConfig, cache: BuildCache, *, is_serving: bool
    ) -> None:
        # As in MkDocs, drafts show under `serve`.
        patterns = list(filter(None, (config.exclude_docs, None if is_serving else config.draft_docs)))
        options = options.hiding(Path(config.docs_dir).resolve(), patterns)
        self.options, self.config, self._is_serving = options, config, is_serving
        self._project = Project(options, hosting_of(config), cache)
        self._theme = theme_settings(config, cache)
        self.docs = DocsDir(config)
        self.wiki_links = WikiLinks(lambda: self._renderer)
        self.files = Files([])
        """All the site's files, once other plugins have settled them."""
        self._added: list[File] = []
        self.writers: Writers = {}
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
            knowledge = replace(knowledge, site_pages=tuple(self._settled_pages(knowledge)))
        self._knowledge, public = knowledge, self._project.public(knowledge)
        user_files = self.docs.leave_out(knowledge, public)
        if self.files:
            user_files |= {address: page.path for page, address in self._settled_pages(knowledge).items()}
        self.site, self.findings = self._project.checked_site(
            knowledge, public, self._theme.style, user_files
        )
        self._renderer = PageRenderer(self.site, self._theme)

    def problems_on(self, uri: str) -> list[str]:
        """What is wrong in one of the site's own pages, for its author."""
        page = self.site.own_pages.get(uri)
        found = self.findings.by_path.get(page.path, ()) if page else ()
        return [as_text(finding) for finding in found if finding.rule != "history-unavailable"]

    def _settled_pages(self, knowledge: Knowledge) -> dict[SitePage, str]:
        """Where each of the user's pages goes. Another plugin, such as a blog, may move or drop one."""
        found = ((page, self.files.get_file_from_path(page.uri)) for page in knowledge.site_pages)
        return {page: file.dest_uri for page, file in found if file and not file.inclusion.is_excluded()}

    def add_files(self, files: Files) -> None:
        """Adds our pages and assets, in place of those of an earlier call."""
        self.remove_files(files)
        own = [file for file in files if file.src_dir == self.config.docs_dir]
        for file in (file for file in own if self.docs.is_ours(file.src_uri)):
            files.remove(file)
        # Where a clash was let through, the user's file stands.
        self._taken = {file.dest_uri.casefold() for file in files if not file.inclusion.is_excluded()}
        outline = self.site.outline
        entries = list(outline.pages)
        if outline.sections and "index.html" not in self._taken and not self.is_translation:
            entries.append(home_page(outline))
        # A note that was one of the site's pages keeps its name, so that links and `nav:` still find it.
        names = {note: uri for note, uri in self.docs.notes.items() if uri.endswith(".md")}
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
        # An entry that names a private note gets one too, and is then dropped with its title.
        missing = (name for name in (*self.navigation.named, *self._private_in_nav()) if name not in files)
        self._stand_ins = [GeneratedFile.of(self.config, name, b"") for name in missing]
        for file in self._stand_ins:
            self._put(files, file)

    def _private_in_nav(self) -> set[str]:
        names = {PurePosixPath(name).as_posix() for name in texts_in(self.config.nav)}
        prefix = self.options.prefix
        private = PrivateAddresses(self._knowledge, prefix)
        return {
            name
            for name in names
            if name in private or f"{prefix}/{name}" in private or self.docs.is_private(name)
        }

    def remove_files(self, files: Files) -> None:
        for file in self._added:
            if files.src_uris.get(file.src_uri) is file:
                files.remove(file)
        self._added = []

    def complete(self, nav: Navigation, files: Files, *, is_on_request: bool) -> None:
        """Finishes the site, now that other plugins have settled the user's pages and the navigation."""
        self.files, self.host_navigation = files, HostNavigation(nav, self.config)
        if self._settled_pages(self._knowledge) != self.site.outline.own_pages:
            self._make_site(self._knowledge)
            self.add_files(files)
        if not self.is_translation:
            remove_earlier_output(Path(self.config.site_dir), files, self.docs)
        self.publish(is_on_request=is_on_request)

    def publish(self, *, is_on_request: bool) -> None:
        """Adds our sections to the navigation, and the images and files for programs to the site."""
        config = self.config
        if is_on_request:
            for uri in self.docs.withheld - {file.dest_uri for file in self.files}:
                Path(config.site_dir, uri).unlink(missing_ok=True)
        for file in self._stand_ins:
            self.files.remove(file)
        self.navigation.add_to(self.host_navigation)
        description, read = config.site_description or "", partial(read_image, report=_warn)
        site_files = SiteFiles(self.site, config.site_name, description, self._taken, read)
        self.writers = site_files.for_html_site(config.site_url or "", self._theme.style)
        is_deferred = is_on_request or self.is_translation
        for page in self.navigation.pages.values():
            page.file.is_deferred = is_deferred
        for name, write in self.writers.items():
            # They hold every note three times over, so each goes to disk at once.
            path = Path(config.site_dir, name)
            if not is_deferred:
                write_file(write(), str(path))
            # MkDocs would take a note's Markdown copy for a page.
            if not name.endswith(".md"):
                file = GeneratedFile.of(config, name, b"" if is_deferred else path)
                file.is_deferred = is_deferred
                self._put(self.files, file)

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
