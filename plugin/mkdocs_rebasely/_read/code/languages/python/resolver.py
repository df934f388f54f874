"""Resolves the imports of Python files. Paths are relative to the top of the repository."""

import re
import sys
from collections import defaultdict
from functools import cache, cached_property

from ...files.manifests import Manifests
from ...files.paths import ancestors, folder_of, in_folder, is_installed, join
from ..customs import TEST_FOLDERS
from ..language import Import, ImportResolver, Resolved, Scanner, Use

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_TEST_NAME = re.compile(r"(?:(?:^|/)(?:conftest|tests?|test_[^/]*)|_test)\.py$")


def is_test(path: str) -> bool:
    return in_folder(path, TEST_FOLDERS) or bool(_TEST_NAME.search(path))


class PythonResolver(ImportResolver):
    def __init__(self, manifests: Manifests, _scan: Scanner) -> None:
        self._files = manifests.files
        self._resolve_once = cache(self._resolve)

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        resolved = self._resolve_once(folder_of(importer), imported.module, imported.name)
        if resolved or imported.use is not Use.POSSIBLE:
            return resolved
        # The last part of a dotted name may be a class or a function. That of "shop.txt" is neither.
        module, _, name = imported.module.rpartition(".")
        return (
            self._resolve_once(folder_of(importer), module, "") if "." in module or name.istitle() else None
        )

    def _resolve(self, start: str, specifier: str, name: str) -> Resolved | None:
        """An import in the folder `start`. `name` is what `from` takes, and may be a module itself."""
        module = specifier.lstrip(".")
        if level := len(specifier) - len(module):
            path = self._find(join(start, "../" * (level - 1)), module, name)
            return Resolved(path) if path else None
        top_name = module.partition(".")[0]
        if top_name in sys.stdlib_module_names:
            return None
        for folder in (start, *ancestors(start)):
            if not self._is_in_package(folder) and (path := self._find(folder, module, name)):
                return Resolved(path)
        candidates = [
            (root, path) for root in self._roots.get(top_name, ()) if (path := self._find(root, module, name))
        ]
        if not candidates:
            return None
        root, path = candidates[0]
        return Resolved(path, len(candidates) == 1 and self._is_installable(root))

    @cached_property
    def _roots(self) -> dict[str, list[str]]:
        """For each top-level name, the folders from which it could be imported."""
        roots = defaultdict(set)
        for path in self._files:
            if path.endswith(".py") and not is_test(path) and not is_installed(path):
                inner = path
                for folder in ancestors(path):
                    is_root = self._is_package(inner) or self._is_installable(folder)
                    if is_root and not self._is_in_package(folder):
                        roots[inner.rpartition("/")[2].removesuffix(".py")].add(folder)
                    inner = folder
        return {name: sorted(folders) for name, folders in roots.items()}

    def _is_package(self, folder: str) -> bool:
        return folder != "." and f"{folder}/__init__.py" in self._files

    def _is_in_package(self, folder: str) -> bool:
        """Whether a folder is in a package, even with no `__init__.py`. One that starts a project is not."""
        for ancestor in (folder, *ancestors(folder)):
            if self._is_package(ancestor) or self._is_installable(ancestor):
                return self._is_package(ancestor)
        return False

    def _is_installable(self, root: str) -> bool:
        """Whether it is a project's own folder, or one such as `src` right within it."""
        projects = (root, folder_of(root))
        return any(join(folder, name) in self._files for folder in projects for name in _PROJECT_FILES)

    def _find(self, root: str, module: str, name: str) -> str | None:
        start = join(root, module.replace(".", "/"))
        for path in (join(start, name), start):
            for candidate in (join(path, "__init__.py"), f"{path}.py"):
                if candidate in self._files:
                    return candidate
        return None
