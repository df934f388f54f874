"""Reads the bases as a plan would leave them, so that a command can check its work before it writes."""

from functools import cache as memoize
from pathlib import Path

from .._model.files import FileSet, relative_path
from .._model.knowledge import Knowledge
from .._model.options import Options
from .._read.formats import locate_bases, read_base
from .._read.formats.status.supersession import supersede_across
from .._repo.cache import BuildCache
from .._repo.repository import Repository
from .._repo.tree import WorkTree
from .plan import EditPlan


class Preview:
    def __init__(self, root: Path, options: Options, cache: BuildCache) -> None:
        self._root, self._cache, self._located = root, cache, locate_bases(options)
        repository_at = memoize(Repository)
        self._trees = [WorkTree(base.root or options.folder, repository_at) for base in self._located]

    def after(self, plan: EditPlan) -> Knowledge:
        """The notes and maps, with no history and none of the site's own pages."""
        bases = [
            read_base(_PlannedTree(tree, plan), base, relative_path(tree.root, self._root), self._cache)
            for tree, base in zip(self._trees, self._located, strict=True)
        ]
        return Knowledge(self._root, tuple(supersede_across(bases)))


class _PlannedTree:
    """A `Tree` of the files on disk, with a plan's changes."""

    def __init__(self, tree: WorkTree, plan: EditPlan) -> None:
        self._tree = tree
        self._written = {relative_path(path, tree.top): content for path, content in plan.written.items()}
        deleted = {relative_path(path, tree.top) for path in plan.deleted}
        listed = tree.files.repository_paths - deleted | self._written.keys()
        self.files = FileSet(listed, tree.files.prefix)

    def read(self, path: str, most: int) -> bytes:
        content = self._written.get(self.files.from_top(self.follow(path) or path))
        return self._tree.read(path, most) if content is None else content[:most]

    def follow(self, folder: str) -> str:
        return self._tree.follow(folder)
