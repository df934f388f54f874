"""One build: the knowledge read and checked, and its files handed to MkDocs."""

import os
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, get_files

from .._check import run_checks
from .._model.options import Options
from .._present.assets import site_assets
from .._present.clashes import find_clashes
from .._present.exports import program_files
from .._present.images import image_content
from .._present.outline import Outline
from .._present.pages import PageRenderer
from .._present.schemas import schema_files
from .._present.site import Site
from .._read.load import load
from .._read.memo import Memo
from .._read.rebasely import PARTS
from .docs_dir import DocsDir
from .host import hosting_of, look_of
from .navigation import SiteNavigation
from .pages import GeneratedFile, GeneratedPage, home_page


class Build:
    def __init__(self, options: Options, config: MkDocsConfig, memo: Memo) -> None:
        """Raises `UsageError`."""
        self._config = config
        self._docs = DocsDir(config)
        theirs = [file for file in get_files(config) if file.inclusion.is_included()]
        theirs = [file for file in theirs if not self._docs.is_in_knowledge_folder(file)]
        pages = {file.src_uri: self._docs.path(file) for file in theirs if file.is_documentation_page()}
        knowledge = load(options, memo, pages)
        self._docs.leave_out(knowledge)
        outline, look = Outline(knowledge, options), look_of(config, memo)
        paths = {
            file.dest_uri: Path(os.path.relpath(self._docs.path(file), knowledge.root)).as_posix()
            for file in theirs
            if not self._docs.is_ours(file)
        }
        findings = run_checks(knowledge, options, PARTS, find_clashes(outline, look.style, paths))
        self.site = Site(
            outline, findings, {base: hosting_of(config).forge(base) for base in knowledge.bases}
        )
        self.renderer = PageRenderer(self.site, look)
        self.navigation = SiteNavigation(outline, config)

    def add_files(self, files: Files) -> None:
        for file in [file for file in files if self._docs.is_ours(file)]:
            files.remove(file)
        # Where a clash was let through, the user's file stands.
        taken = {file.dest_uri.casefold() for file in files if not file.inclusion.is_excluded()}
        pages = list(self.site.outline.pages)
        if "index.html" not in taken:
            pages.append(home_page(self.site.outline))
        for page in pages:
            if self.renderer.look.style.file(page.address).casefold() not in taken:
                generated = GeneratedPage(page, self.renderer, self._config)
                self.navigation.pages[page] = generated
                _put(files, generated.file)
        schemas = schema_files(self.site.outline.folder(None))
        images = {address: image_content(image) for image, address in self.site.images.items()}
        for destination, content in (site_assets() | schemas | images | self._program_files()).items():
            if destination.casefold() not in taken:
                _put(files, self._static_file(destination, content))
        self.navigation.offer_sections(files)

    def _program_files(self) -> dict[str, bytes]:
        config, style = self._config, self.renderer.look.style
        about = {"name": config.site_name, "description": config.site_description, "url": config.site_url}
        return dict(program_files(self.site, style=style, **{key: each or "" for key, each in about.items()}))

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
