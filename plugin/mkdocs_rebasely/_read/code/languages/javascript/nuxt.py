"""What Nuxt provides unasked: its aliases, and the code that it imports by itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cached_property

from ...files.paths import has_test_name, join
from ..language import ImplicitUse, Resolved, Scanner

_WORD = re.compile(r"(?<=<)[a-z][\w]*(?:-\w+)+|[\w$]+")
_NAME_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+")


def is_nuxt(files: Set[str], package: str) -> bool:
    return any(join(package, f"nuxt.config.{each}") in files for each in ("ts", "js", "mjs", "mts"))


class NuxtApp:
    """Paths are relative to the top of the repository."""

    def __init__(self, files: Set[str], scan: Scanner, package: str) -> None:
        self._files, self._scan, self._package = files, scan, package
        app = join(package, "app")
        self._source = (
            app if any(each.startswith(f"{app}/") and each.endswith(".vue") for each in files) else package
        )
        self.aliases = {
            **dict.fromkeys(("~", "@"), self._source),
            **dict.fromkeys(("~~", "@@"), package),
            **{f"#{each}": join(package, each) for each in ("shared", "server")},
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
        folders = [join(self._source, each) for each in ("composables", "utils", "stores")]
        folders += (join(self._package, each) for each in ("shared", "server/utils"))
        provided, starts = defaultdict(set), tuple(f"{each}/" for each in folders)
        for path in (each for each in self._files if not has_test_name(each)):
            if path.startswith(components):
                names = _component_names(path.removeprefix(components))
            elif path.startswith(starts):
                scan, stem = self._scan(path), path.rpartition("/")[2].partition(".")[0]
                names = [
                    stem if each == "default" else each for each in (*scan.exports, *scan.exported_types)
                ]
            else:
                continue
            for name in names:
                provided[name].add(path)
        return dict(provided)


def _component_names(path: str) -> list[str]:
    """A file's name alone, and after those of its folders, less the words with which it starts already."""
    *folders, name = path.split("/")
    before = [each.capitalize() for each in _NAME_PART.findall(" ".join(folders))]
    own = [
        each[0].upper() + each[1:]
        for each in _NAME_PART.findall(name.partition(".")[0].removesuffix("index"))
    ]
    kept = next((n for n in range(len(before)) if own[: len(before) - n] == before[n:]), len(before))
    return ["".join(own), "".join(before[:kept] + own)]
