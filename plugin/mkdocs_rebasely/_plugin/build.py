"""One build: the knowledge read and checked, and its files handed to MkDocs."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.structure.nav import Navigation

from .._check import run_checks
from .._model.files import relative_path
from .._model.notes import Note
from .._model.options import Options
from .._model.scope import Scope
from .._pages.clashes import find_clashes
from .._pages.images import image_content
from .._pages.outline import Outline
from .._pages.site import Site
from .._project import Project
from .._read.cache import BuildCache
from .._write.assets import site_assets
from .._write.html.templates import PageRenderer
from .._write.machine_readable import machine_readable_files
from .._write.schemas import schema_files
from .docs_dir import DocsDir
from .host import hosting_of, theme_settings
from .navigation import SiteNavigation
from .pages import HOME, GeneratedFile, GeneratedPage, home_page


class Build:
    def __init__(self, options: Options, config: MkDocsConfig, cache: BuildCache) -> None:
        """Raises `UsageError`."""
        self._config = config
        self._taken: set[str] = set()
        self._docs = DocsDir(config)
        theirs = [file for file in get_files(config) if file.inclusion.is_included()]
        theirs = [file for file in theirs if not self._docs.is_ours(file)]
        pages = {file.src_uri: self._docs.path(file) for file in theirs if file.is_documentation_page()}
        self._project = Project(options, hosting_of(config), cache)
        knowledge = self._project.load(site_pages=pages)
        self._docs.leave_out(knowledge)
        self._options, self._look = options, theme_settings(config, cache)
        self._their_paths = {
            file.dest_uri: relative_path(self._docs.path(file), knowledge.root)
            for file in theirs
            if not self._docs.is_ours(file)
        }
        self.site = self._project.site(knowledge, self._look.style, self._their_paths)
        self.renderer = PageRenderer(self.site, self._look)
        self.navigation = SiteNavigation(self.site.outline, config)

    def _check(self, outline: Outline) -> None:
        knowledge, hosting = outline.knowledge, hosting_of(self._config)
        clashes = find_clashes(outline, self._look.style, self._their_paths)
        findings = run_checks(knowledge, self._options, Scope.ALL, clashes)
        self.site = Site(outline, findings, {base: hosting.forge(base) for base in knowledge.bases})
        self.renderer = PageRenderer(self.site, self._look)

    def excluded_notes(self) -> list[str]:
        """Those that `exclude_docs` or `draft_docs` names, though neither keeps a note off the site."""
        pages = (page for page in self.site.outline.pages if page.kind == "note")
        return [page.address for page in pages if self._docs.is_hidden(page.address)]

    def add_files(self, files: Files) -> None:
        for file in [file for file in files if self._docs.is_ours(file)]:
            files.remove(file)
        # Where a clash was let through, the user's file stands.
        self._taken = {file.dest_uri.casefold() for file in files if not file.inclusion.is_excluded()}
        pages = list(self.site.outline.pages)
        if "index.html" not in self._taken:
            pages.append(home_page(self.site.outline))
        # A note that was one of the site's pages keeps its name, so that links and `nav:` still find it.
        names = {note: uri for uri, note in self._docs.overlap.notes.items() if uri.endswith(".md")}
        taken_names = {page.address for page in pages}
        for page in pages:
            if self._look.style.file(page.address).casefold() not in self._taken:
                name = names.get(page.subject, "") if isinstance(page.subject, Note) else ""
                is_free = name not in taken_names and page.kind != "backlinks" and page.address != HOME
                generated = GeneratedPage(page, self.renderer, self._config, name if is_free else "")
                self.navigation.pages[page] = generated
                _put(files, generated.file)
        images = {address: image_content(image) for image, address in self.site.images.items()}
        self._add_static(files, site_assets() | schema_files(self.site.outline.folder(None)) | images)
        self.navigation.offer_sections(files)

    def complete(self, nav: Navigation, files: Files) -> None:
        """By now other plugins have moved pages or held them back, as a blog does with posts and drafts."""
        outline, config = self.site.outline, self._config
        found = ((page, files.get_file_from_path(page.uri)) for page in outline.knowledge.site_pages)
        published = {page: file for page, file in found if file and not file.inclusion.is_excluded()}
        for page, file in published.items():
            outline.addresses.share(page, file.dest_uri)
        if len(published) < len(outline.knowledge.site_pages):
            outline.knowledge = replace(outline.knowledge, site_pages=tuple(published))
            self._check(outline)
            for generated in self.navigation.pages.values():
                generated.renderer = self.renderer
        self.navigation.add_to(nav, files)
        name, description, url = config.site_name, config.site_description or "", config.site_url or ""
        programs = machine_readable_files(
            self.site, name=name, description=description, url=url, style=self._look.style
        )
        self._add_static(files, {address: write() for address, write in programs.items()})

    def _add_static(self, files: Files, contents: Mapping[str, bytes | Path]) -> None:
        for destination, content in contents.items():
            if destination.casefold() not in self._taken:
                _put(files, self._static_file(destination, content))

    def _static_file(self, destination: str, content: bytes | Path) -> File:
        # MkDocs would take a source named like Markdown for a page.
        name = f"{destination}.txt" if destination.endswith(".md") else destination
        if isinstance(content, Path):
            file = GeneratedFile.generated(self._config, name, abs_src_path=str(content))
        else:
            file = GeneratedFile.generated(self._config, name, content=content)
        file.dest_uri, file.inclusion = destination, InclusionLevel.INCLUDED
        return file


def _put(files: Files, file: File) -> None:
    if excluded := files.get_file_from_path(file.src_uri):
        files.remove(excluded)
    files.append(file)
