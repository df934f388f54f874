"""A map in the making: its parts, their names and the paths that they claim."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain, count

from .._model.files import FileSet
from .._read.code.paths import ancestors

_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
# Patterns have no escapes, so such a path stays with whatever holds it.
_UNSPELLABLE = re.compile(r"[*?{\\]|^[\s!]|\s$")
_MAX_NAME_LENGTH = 60


@dataclass(eq=False)
class Part:
    name: str
    kind: str
    description: str = ""
    binding: str = ""
    via: str = ""
    """What to call a connection through its binding, where its kind says too little."""
    bound_in: dict[str, "Part"] = field(default_factory=dict)
    """The Workers that bind it, by the folders of their configs."""
    talks_to: dict["Part", str] = field(default_factory=dict)
    split_from: "Part | None" = None
    """Where its files go back to, if the connections show that it is not worth a box."""


class Sketch:
    def __init__(self, files: FileSet) -> None:
        self.parts: dict[str, Part] = {}
        self.claims: dict[str, Part] = {}
        """Files and folders. The innermost claim on a file decides."""
        self._files = files

    def add(self, kind: str, *names: str, description: str = "", binding: str = "") -> Part:
        """It gets the first of the names that is free."""
        wanted = [each for each in map(kebab, names) if each] or [kind]
        choices = chain(wanted, [f"{wanted[0]}-{kind}"], (f"{wanted[0]}-{number}" for number in count(2)))
        name = next(each for each in choices if each not in self.parts)
        self.parts[name] = Part(name, kind, description, binding)
        return self.parts[name]

    def claim(self, part: Part, path: str) -> bool:
        """The first claim on a path stands."""
        is_inside = path.split("/")[0] not in ("", ".", "..")
        is_there = is_inside and (path in self._files or self._files.is_folder(path))
        if is_there and path.isprintable() and not _UNSPELLABLE.search(path):
            return self.claims.setdefault(path, part) is part
        return False

    def owner(self, path: str) -> Part | None:
        return self.claims.get(path) or self._around(path)

    def remove(self, parts: set[Part]) -> None:
        self.parts = {name: part for name, part in self.parts.items() if part not in parts}
        heirs = {path: part.split_from if part in parts else part for path, part in self.claims.items()}
        self.claims = {path: part for path, part in heirs.items() if part and part not in parts}

    def patterns(self) -> dict[Part, list[str]]:
        """A folder sorts before what it holds, so each exclusion follows what it is taken from."""
        owns = defaultdict(list)
        for path, part in sorted(self.claims.items()):
            pattern = path if path in self._files else f"{path}/**"
            if (outer := self._around(path)) is not part:
                owns[part].append(pattern)
                if outer:
                    owns[outer].append(f"!{pattern}")
        return dict(owns)

    def _around(self, path: str) -> Part | None:
        return next((self.claims[each] for each in ancestors(path) if each in self.claims), None)


def kebab(name: str) -> str:
    return re.sub(r"[\W_]+", "-", _WORD_START.sub("-", name).lower())[:_MAX_NAME_LENGTH].strip("-")
