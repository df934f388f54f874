"""Keeps a build from emptying a folder that holds sources."""

import os
from collections.abc import Iterator
from pathlib import Path

from .._model.files import relative_path
from .._model.findings import UsageError
from .._pages.site import Site
from .._read.formats.rebasely import FOLDER_NAMES, PARTS
from .._write.assets import STYLESHEET
from .._write.report import printable
from .files import knowledge_files, referenced_files


def refuse_to_clean_sources(site_dir: Path, site: Site) -> None:
    """Raises `UsageError` if a build would delete or overwrite what a base is made from."""
    if site_dir.is_dir() and (source := next(_sources_in(site_dir.resolve(), site), None)):
        raise UsageError(
            f"A build empties its `site_dir`, {printable(str(site_dir))}, and would delete "
            f"{printable(relative_path(source, site.knowledge.root))}, a source of the knowledge base. "
            "Set `site_dir` (or `-d`) to a folder of its own, such as `site`, and have git ignore it."
        )


def _sources_in(folder: Path, site: Site) -> Iterator[Path]:
    bases = site.knowledge.bases
    # These count even where no base reads them.
    for root in {site.outline.options.folder, *(base.root for base in bases)}:
        for part in ((root / name / part).resolve() for name in FOLDER_NAMES for part in PARTS):
            if os.path.isdir(part) and (part.is_relative_to(folder) or folder.is_relative_to(part)):
                yield max(part, folder)
    # An earlier build's files may fit a pattern, if git does not ignore them.
    is_built_site = (folder / STYLESHEET).is_file()
    for base in bases:
        is_listed = folder.is_relative_to(base.top) and base.files.is_folder(relative_path(folder, base.root))
        if is_listed or base.top.is_relative_to(folder):
            paths = [*knowledge_files(base), *(() if is_built_site else referenced_files(base, site))]
            real = ((base.root / path).resolve() for path in paths if path in base.files)
            yield from (path for path in real if path.is_relative_to(folder))
