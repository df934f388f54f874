"""The `export` command, which writes the site as plain Markdown."""

import os
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from .._model.files import relative_path
from .._model.findings import Severity, UsageError
from .._model.knowledge import Knowledge
from .._model.options import HiddenPages
from .._model.truncate import plural
from .._pages.addresses import UrlStyle
from .._pages.site import Site
from .._project import Project
from .._publish.addresses import PrivateAddresses
from .._publish.docs_files import NAMING_SETTINGS, DocsFiles, texts_in
from .._read.formats.rebasely import FOLDER_NAMES
from .._read.linked.files import read_image
from .._read.site.config import SiteConfig, is_page
from .._repo.git import Git
from .._repo.text import decode
from .._write.markdown.export import own_page_text
from .._write.markdown.syntax import encoded
from .._write.report import as_text, printable
from .._write.site_files import HOME, SiteFiles
from .check import print_findings
from .export_folder import ExportFolder
from .files import writing
from .output import echo
from .settings import Settings


def run_export(settings: Settings, folder: Path) -> int:
    folder = folder.resolve()
    with writing(folder):
        return _export(settings, ExportFolder(folder))


def _export(settings: Settings, folder: ExportFolder) -> int:
    config, options = settings.site, settings.options
    user_files = dict(_site_files(config, folder, settings.project.options.hidden)) if config else {}
    knowledge = settings.project.load(
        site_pages={uri: path for uri, path in user_files.items() if is_page(uri)}
    )
    _refuse_source_folder(folder.path, knowledge)
    public = settings.project.public(knowledge)
    if config:
        named = set(texts_in([config.values.get(key) for key in NAMING_SETTINGS]))
        docs = DocsFiles(config.docs_dir, knowledge, public, named)
        user_files = {uri: path for uri, path in user_files.items() if not docs.is_withheld(uri)}
    taken = {
        re.sub(r"(?<![^/])README\.md$", HOME, uri): relative_path(path, knowledge.root)
        for uri, path in user_files.items()
    }
    pages = {address: path for address, path in taken.items() if is_page(address)}
    site, findings = settings.project.checked_site(knowledge, public, UrlStyle.MARKDOWN, pages)
    print_findings(findings.of_build, knowledge, settings)
    if options.fail_on_error and any(finding.severity is Severity.ERROR for finding in findings.all):
        echo("Nothing was written.")
        return 1
    name, description = (config.text(key) if config else "" for key in ("site_name", "site_description"))
    generated = SiteFiles(
        site,
        name or "Knowledge base",
        description,
        taken={address.casefold() for address in taken},
        read_image=partial(read_image, report=lambda finding: echo(as_text(finding))),
    )
    files = {address: write() for address, write in generated.for_export().items()}
    files |= _copied_files(site, {uri: path for uri, path in user_files.items() if path != folder.path / uri})
    private, kept = PrivateAddresses(knowledge, options.prefix).files() - files.keys(), set[str]()
    if _has_unreadable_input(settings, knowledge):
        echo("Some input can't be read, so outdated pages are kept, except those of private notes.")
        # An image may have been a private note's.
        kept = {name for name in folder.ours.keys() - private if is_page(name) or not private}
    written, removed = folder.update(files, kept=kept)
    for path in sorted(folder.path / name for name in private if os.path.isfile(folder.path / name)):
        echo(printable(f"{path} is left, as no export wrote it so. Its note is private: delete the file."))
    counts = f"{written:,} written, {len(files) - written:,} unchanged, {removed:,} removed"
    echo(printable(f"Exported {plural(len(files), 'file')} to {folder.path}: {counts}."))
    return 0


def _has_unreadable_input(settings: Settings, knowledge: Knowledge) -> bool:
    """Whether a page may be absent only for lack of a permission, even if the user ignores that finding."""
    findings = Project(replace(settings.options, checks={}, ignore=())).check(knowledge)
    paths = [knowledge.root / finding.path for finding in findings if finding.rule == "unreadable"]
    if settings.site:
        paths += [
            Path(top, subfolder)
            for top, folders, _ in os.walk(settings.site.docs_dir)
            for subfolder in folders
        ]
    return not all(
        os.access(path, os.R_OK) and (path.is_file() or os.access(path, os.X_OK)) for path in paths
    )


def _copied_files(site: Site, user_files: Mapping[str, Path]) -> dict[str, bytes]:
    copies = {uri: path.read_bytes() for uri, path in user_files.items()}
    for page in site.knowledge.site_pages:
        has_our_links = site.knowledge.targets(page) or site.knowledge.private_links.keys() & page.body.links
        if page.uri in copies and has_our_links:
            copies[page.uri] = encoded(own_page_text(site, page, decode(copies[page.uri])))
    return copies


def _site_files(
    config: SiteConfig, folder: ExportFolder, hidden: HiddenPages | None
) -> Iterator[tuple[str, Path]]:
    """The site's ordinary pages and what they may link to, by their paths within `docs_dir`."""
    exported = {folder.path / name for name in folder.ours}
    is_below_docs = config.docs_dir in folder.path.parents
    for uri, path in config.files().items():
        is_export = path in exported or (is_below_docs and folder.path in path.parents)
        if not is_export and not (hidden and hidden.hides_file(path)):
            yield uri, path


def _refuse_source_folder(folder: Path, knowledge: Knowledge) -> None:
    for base in knowledge.bases:
        sources = [*FOLDER_NAMES, *([base.notebook.folder] if base.notebook else [])]
        is_inside = any(folder.is_relative_to(base.root / source) for source in sources)
        if is_inside and not Git(base.top).ignores(folder / HOME):
            raise UsageError(
                f"{folder} is inside the knowledge base, which would read the export as notes. "
                "Name another folder, or add this one to .gitignore."
            )
