"""Nuxt's built-in aliases and auto-imports."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cached_property

from ...files.paths import join
from ..language import ImplicitUse, Resolved, Scanner
from .roles import is_test

_WORD = re.compile(r"(?<=<)[a-z][\w]*(?:-\w+)+|[\w$]+")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+")


def is_nuxt(files: Set[str], package: str) -> bool:
    return any(join(package, f"nuxt.config.{suffix}") in files for suffix in ("ts", "js", "mjs", "mts"))


class NuxtApp:
    """A package that uses Nuxt. Paths are relative to the top of the repository."""

    def __init__(self, files: Set[str], scan: Scanner, package: str) -> None:
        self._files, self._scan, self._package = files, scan, package
        app = join(package, "app")
        self._source = (
            app if any(path.startswith(f"{app}/") and path.endswith(".vue") for path in files) else package
        )
        self.aliases = {
            **dict.fromkeys(("~", "@"), self._source),
            **dict.fromkeys(("~~", "@@"), package),
            **{f"#{folder}": join(package, folder) for folder in ("shared", "server")},
        }

    def auto_imports(self, text: str) -> Iterator[ImplicitUse]:
        """Where a file names a component, a composable or a utility."""
        for number, line in enumerate(text.split("\n"), 1):
            for word in _WORD.findall(line):
                name = "".join(map(str.capitalize, word.split("-"))) if "-" in word else word
                for path in self._provided.get(name.removeprefix("Lazy"), ()):
                    yield ImplicitUse(Resolved(path), number, "which Nuxt imports for it")

    @cached_property
    def _provided(self) -> dict[str, set[str]]:
        """The files behind each name."""
        components = f"{join(self._source, 'components')}/"
        folders = [join(self._source, folder) for folder in ("composables", "utils", "stores")]
        folders += (join(self._package, folder) for folder in ("shared", "server/utils"))
        provided, starts = defaultdict(set), tuple(f"{folder}/" for folder in folders)
        for path in self._files:
            if is_test(path):
                continue
            if path.startswith(components):
                names = _component_names(path.removeprefix(components))
            elif path.startswith(starts):
                scan, stem = self._scan(path), path.rpartition("/")[2].partition(".")[0]
                names = [
                    stem if export == "default" else export
                    for export in (*scan.exports, *scan.exported_types)
                ]
            else:
                continue
            for name in names:
                provided[name].add(path)
        return dict(provided)


def _component_names(path: str) -> list[str]:
    """The names of a component: its file's alone, and with its folders' in front, without repeated words."""
    *folders, name = path.split("/")
    folder_words = [word.capitalize() for word in _NAME_PART.findall(" ".join(folders))]
    file_words = [
        word[0].upper() + word[1:]
        for word in _NAME_PART.findall(name.partition(".")[0].removesuffix("index"))
    ]
    kept = len(folder_words)
    for start in range(len(folder_words)):
        repeated = folder_words[start:]
        if file_words[: len(repeated)] == repeated:
            kept = start
            break
    return ["".join(file_words), "".join(folder_words[:kept] + file_words)]
