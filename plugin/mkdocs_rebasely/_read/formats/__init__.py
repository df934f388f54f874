"""The table of folder formats, and how a base is found and read in any of them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.files import FileSet
from ..._model.findings import UsageError
from ..._model.notes import Notebook
from ..._model.options import BaseOptions, Options
from ..._repo.cache import BuildCache
from ..._repo.git import repository_top
from ..._repo.problems import UnreadableError
from ..._repo.tree import Tree, folders_upwards, is_folder
from .adr import ADR
from .based import BASED
from .folder_format import BaseSource
from .mage import CAPTURES, MAGE
from .notes import NOTES
from .rebasely import FOLDER_NAMES, REBASELY

FORMATS = {format_.rules.name: format_ for format_ in (REBASELY, MAGE, BASED, ADR, NOTES)}
"""By name, in the order in which they are looked for."""


def locate_bases(options: Options) -> list[BaseOptions]:
    """Every base of the site, with its root, folder and format filled in. Raises `UsageError`.

    With `also_check`, there need be none unless the options name one.
    """
    try:
        return [locate(base, options.folder) for base in options.bases]
    except UsageError:
        if options.also_check and not any(base.root or base.format for base in options.bases):
            return []
        raise


def locate(base: BaseOptions, start: Path) -> BaseOptions:
    """Finds a base at its `root`, or else at or above `start`, the site's folder. Raises `UsageError`."""
    if base.root and not is_folder(base.root):
        raise UsageError(
            f"`root` must name a folder, and {base.root} is none. It starts at that of mkdocs.yml."
        )
    root = base.root.parent if base.root and base.root.name in FOLDER_NAMES else base.root
    folders = [root] if root else folders_upwards(start)
    formats = [FORMATS[base.format]] if base.format else [f for f in FORMATS.values() if f.is_default]
    for format_ in formats:
        if place := format_.find(folders) or (base.format and format_.find_unmarked(folders[0], bool(root))):
            root, folder = place
            # Without git nothing above the root is read, so links to code need it to be the site's folder.
            if format_.is_plain_folder and root.is_relative_to(start) and not repository_top(root):
                root, folder = start, (root / folder).relative_to(start).as_posix()
            return replace(base, root=root, folder=folder, format=format_.rules.name)
    where = base.root or f"{start} or above it within the repository"
    suggestion = "" if base.format else _suggest_format(base, folders)
    raise UsageError(f"There is no {formats[0].sought} in {where}. {formats[0].advice}{suggestion}")


def _suggest_format(base: BaseOptions, folders: Sequence[Path]) -> str:
    where = "mkdocs.yml (with `--root`, name that with `-f`)"
    if base.name:
        where = f"the `bases` entry of `{base.name}`"
    for name, format_ in FORMATS.items():
        if found := format_.suggest(folders):
            return f" To publish the {found}, set `format: {name}` in {where}."
    return ""


def read_base(tree: Tree, located: BaseOptions, location: str, cache: BuildCache) -> Base:
    """Reads the notes, map and workflows of a base that `locate` found. `location` is as in `Base`."""
    assert located.root
    format_ = FORMATS[located.format]
    files = _without_folders(tree, (CAPTURES, *format_.private_folders(located)))
    base = Base(located.name, format_.rules, located.root, files, location)
    source = BaseSource(tree, base, located, tree.follow(located.folder) or ".", cache)
    try:
        return format_.read(source)
    except UnreadableError as error:
        return source.with_notes(Notebook.refused(error.finding(source.folder, "kb")))


def _without_folders(tree: Tree, names: Iterable[str]) -> FileSet:
    """The tree's files, less those in a folder with one of these names, and symbolic links to those."""
    is_private = re.compile(rf"(?:^|/)(?:{'|'.join(map(re.escape, names))})/", re.IGNORECASE).search
    files = tree.files
    if not any(map(is_private, files.repository_paths)):
        return files
    real = {path: files.from_top(tree.follow(files.from_root(path))) for path in files.repository_paths}
    return FileSet((path for path in real if not (is_private(path) or is_private(real[path]))), files.prefix)
