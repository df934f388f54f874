"""Finds the .rebasely folders that the options leave out, so that none vanishes from a site unnoticed."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...._model.base import Base
from ...._model.files import relative_path
from ...._model.findings import Finding
from ...._repo.tree import folders_upwards
from . import FOLDER_NAMES, PARTS, REBASELY

_IN_A_PART = re.compile(rf"(?:^|/)(?:{'|'.join(map(re.escape, FOLDER_NAMES))})(?=/(?:{'|'.join(PARTS)})/)")


def unlisted_folders(bases: Sequence[Base], site_folder: Path, root: Path) -> Iterator[Finding]:
    """Those at or above the site's folder, or in a base's repository. Paths start at `root`."""
    listed = {base.root for base in bases if base.format is REBASELY.rules}
    if listed and not bases[0].name:
        return  # The user has picked one of them.
    folders = {folder / name for folder in folders_upwards(site_folder) for name in FOLDER_NAMES}
    for top, paths in {base.top: base.files.repository_paths for base in bases}.items():
        folders |= {top / part for part in {m.string[: m.end()] for m in map(_IN_A_PART.search, paths) if m}}
    for folder in sorted(folders):
        if folder.parent not in listed and any(os.path.isdir(folder / part) for part in PARTS):
            path, entry = relative_path(folder, root), relative_path(folder.parent, site_folder)
            message = f"{path} is neither published nor checked, because no base names it"
            hint = f"List `{{root: {entry}, format: rebasely}}` under `bases`, beside the others."
            yield Finding("shadowed-folder", path, 1, folder.name, message, hint)
