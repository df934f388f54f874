"""The packages of a repository, and the main folders of the code at its root."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from .._read.code.languages import extension
from .._read.code.paths import ancestors, folder_of
from .sketch import Part, Sketch
from .survey import Survey
from .workers import Worker

_SHARED_SETTINGS = re.compile(r"(?:^|-)(?:eslint|prettier|typescript|tailwind|jest|vitest)-config|tsconfig")
# What answers requests is the Worker itself, and the rest is no part of a design.
_NEVER_SPLIT = ("routes", "pages", "app", "endpoints", "handlers", "types", "mocks", "styles", "assets")
_OF_BROWSERS = ("tsx", "jsx", "vue", "svelte")
_MAX_SPLITS = 8
_SMALLEST_SHARE = 0.03


def add_libraries(survey: Survey, sketch: Sketch, workers: list[Worker]) -> None:
    by_package = defaultdict(list)
    for path in survey.code:
        by_package[survey.package_of(path)].append(path)
    at_root = by_package.pop(".", [])
    for folder in by_package:
        name = survey.name(folder)
        if folder not in sketch.claims and not _SHARED_SETTINGS.search(name):
            part = sketch.add("library", name, folder, description=survey.description(folder))
            sketch.claim(part, folder)
    main = next((each.part for each in workers if each.home == "."), None)
    _Root(survey, sketch, at_root, main).divide()


def remove_empty_libraries(survey: Survey, sketch: Sketch) -> None:
    owners = {sketch.owner(path) for path in survey.code}
    sketch.remove({part for part in sketch.parts.values() if part.kind == "library" and part not in owners})


class _Root:
    def __init__(self, survey: Survey, sketch: Sketch, code: list[str], main: Part | None) -> None:
        self._sketch, self._code = sketch, code
        self._sizes = Counter(folder for path in code for folder in ancestors(path))
        self._holders = {folder_of(path) for path in code}
        self._children = defaultdict(list)
        for folder in sorted(self._sizes.keys() - {"."}):
            self._children[folder_of(folder)].append(folder)
        deployed = (path for path, part in sketch.claims.items() if part.kind == "worker")
        self._above_workers = {folder for path in deployed for folder in ancestors(path)}
        self._main = main or sketch.add("library", survey.name(), description=survey.description())
        if not self._above_workers:
            self._claim_largest()

    def divide(self) -> None:
        own = [path for path, part in self._sketch.claims.items() if part is self._main]
        self._spread(".")
        for folder in own:
            self._split(folder)
        loose = [path for path in self._code if "/" not in path and path not in self._sketch.claims]
        for path in loose:
            if len(loose) > _MAX_SPLITS:
                self._sketch.claim(self._main, path)
            else:
                self._add(path, posixpath.splitext(path)[0]).split_from = self._main

    def _claim_largest(self) -> None:
        for folder in self._by_size(each for each in self._children["."] if each not in self._sketch.claims)[
            :1
        ]:
            self._sketch.claim(self._main, folder)

    def _spread(self, parent: str) -> None:
        """Each folder beside a Worker's is a part."""
        for folder in self._children[parent]:
            if folder in self._sketch.claims:
                continue
            name = posixpath.basename(folder)
            if folder in self._above_workers:
                self._spread(folder)
                name = "shared"
            elif name == "src":
                below = self._code_below(folder)
                name = "frontend" if any(extension(path) in _OF_BROWSERS for path in below) else "core"
            self._add(folder, name)

    def _code_below(self, folder: str) -> Iterable[str]:
        return (path for path in self._code if path.startswith(f"{folder}/"))

    def _split(self, parent: str) -> None:
        """The larger folders of the main part are parts too."""
        while parent not in self._holders and len(self._children[parent]) == 1:
            (parent,) = self._children[parent]
        # A folder of nothing but folders is no part by itself, so even its small ones stand alone.
        is_a_part = parent in self._holders or self._main.kind == "worker"
        least = max(2, self._sizes[parent] * _SMALLEST_SHARE) if is_a_part else 1
        folders = [
            each
            for each in self._children[parent]
            if self._sizes[each] >= least
            and posixpath.basename(each) not in _NEVER_SPLIT
            and each not in self._sketch.claims
        ]
        for folder in sorted(self._by_size(folders)[:_MAX_SPLITS]):
            part = self._add(folder, posixpath.basename(folder))
            part.split_from = self._main if is_a_part else None

    def _by_size(self, folders: Iterable[str]) -> list[str]:
        return sorted(folders, key=lambda each: -self._sizes[each])

    def _add(self, path: str, name: str) -> Part:
        part = self._sketch.add("library", name, path)
        self._sketch.claim(part, path)
        return part
