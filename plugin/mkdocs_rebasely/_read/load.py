"""Reads all that the options name."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache as memoize
from pathlib import Path

from .._model.base import Base
from .._model.files import relative_path
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.options import BaseOptions, Options
from .._model.resolver import file_target
from .._model.scope import Scope
from .cache import BuildCache
from .changes import read_changes
from .code import read_code
from .formats import locate_bases, read_base
from .history import read_history
from .origin import read_origin
from .rebasely.unlisted import unlisted_folders
from .repository import Repository
from .site_pages import read_site_pages
from .text import MIB
from .tree import WorkTree

_MAX_COUNTED_BYTES = 16 * MIB


def load(
    options: Options,
    cache: BuildCache | None = None,
    site_pages: Mapping[str, Path] | None = None,
    scope: Scope = Scope.ALL,
) -> Knowledge:
    """Reads the bases, and the site's own pages by their paths in `docs_dir`. Raises `UsageError`."""
    cache = cache or BuildCache()
    located = locate_bases(options)
    # Bases in one repository share its listing and its origin.
    repository_at, origin_of = memoize(Repository), memoize(read_origin)
    trees = [WorkTree(base.root or options.folder, repository_at) for base in located]
    # Reports on several bases need one root that all of them can be named from.
    root = trees[0].root if not located[0].name else options.root or options.folder
    bases = tuple(
        replace(_load_base(tree, base, root, options, cache, scope), origin=origin_of(tree.git))
        for tree, base in zip(trees, located, strict=True)
    )
    pages = read_site_pages(site_pages or {}, bases, root, cache)
    return Knowledge(root, bases, pages, tuple(unlisted_folders(bases, options.folder, root)))


def _load_base(
    tree: WorkTree,
    located: BaseOptions,
    root: Path,
    options: Options,
    cache: BuildCache,
    scope: Scope,
) -> Base:
    base = read_base(tree, located, relative_path(tree.root, root), cache)
    if not (base.notebook or base.architecture or base.workflows):
        fix = base.format.hints.add_note
        raise UsageError(
            f"The knowledge base in {tree.root} holds nothing to publish. {fix}. Files that git ignores, "
            "and symbolic links that leave the repository, are not read."
        )
    if base.notebook and Scope.NOTES in scope:
        history = read_history(tree, base.notes_with_index, cache)
        base = replace(base, history=history, line_counts=_line_counts(tree, base))
    if base.architecture and Scope.MAP in scope:
        base = replace(base, code=read_code(tree, base.architecture, _wrangler(tree, root, options), cache))
    if options.compare_to and Scope.CHANGES in scope:
        base = replace(base, changes=read_changes(tree, base, located, options.compare_to, cache))
    return base


def _line_counts(tree: WorkTree, base: Base) -> dict[str, int]:
    by_line = ((link, note) for note in base.notes_with_index for link in note.body.links if link.lines)
    targets = (file_target(link, note, base) for link, note in by_line if link.kind == "link")
    counts = {}
    for path in {target.path for target in targets if target}:
        with suppress(OSError):
            if len(content := tree.read(path, _MAX_COUNTED_BYTES)) < _MAX_COUNTED_BYTES:
                counts[path] = len(content.splitlines())
    return counts


def _wrangler(tree: WorkTree, root: Path, options: Options) -> list[str]:
    """A config may be named from the root or, as `root` itself is, from mkdocs.yml."""
    paths = []
    for typed in options.wrangler:
        choices = [relative_path(start / typed, tree.root) for start in (root, options.folder)]
        paths.append(next((path for path in choices if path in tree.files), choices[0]))
    is_one_of_several = len(options.bases) > 1
    return [path for path in paths if not (is_one_of_several and path.startswith("../"))]
