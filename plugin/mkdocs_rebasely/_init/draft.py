"""The map while `init` drafts it: its components, their names and the paths that they claim."""

import re
from collections import defaultdict
from collections.abc import Container
from itertools import chain, count

from msgspec import Struct

from .._model.architecture import Architecture, Component, Connection
from .._model.files import FileSet
from .._model.patterns import Pattern, is_spellable
from .._model.services import Service
from .._read.code.files.paths import ancestors
from .rendering import render

_WORD_START = re.compile(r"(?<=[a-z0-9])(?<!\b[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
MAX_NAME_LENGTH = 60


class DraftComponent(Struct, eq=False):
    name: str
    kind: str
    description: str = ""
    binding: str = ""
    via: str = ""
    """What to call a connection through its binding, where its kind says too little."""
    bound_in: dict[str, "DraftComponent"] = {}
    """The Workers that bind it, by the folders of their configs."""
    talks_to: dict["DraftComponent", str] = {}
    split_from: "DraftComponent | None" = None
    """Where its files go back to, if its connections don't justify a component."""
    service: Service | None = None


class DraftMap:
    def __init__(self, files: FileSet) -> None:
        self.components: dict[str, DraftComponent] = {}
        self.claims: dict[str, DraftComponent] = {}
        """The owner of each claimed file or folder. The innermost claim on a file decides."""
        self.unread: set[str] = set()
        """The names of the components with code that was not read."""
        self._files = files

    def add(self, kind: str, *names: str, description: str = "", binding: str = "") -> DraftComponent:
        """Adds a component, with the first of the names that is free."""
        name = free_name(self.components, kind, *names)
        self.components[name] = DraftComponent(name, kind, description, binding)
        return self.components[name]

    def claim(self, component: DraftComponent, path: str) -> bool:
        """Gives a file or folder to a component unless another has it, and says whether it did."""
        is_inside = path.split("/")[0] not in ("", ".", "..")
        is_there = is_inside and (path in self._files or self._files.is_folder(path))
        if is_there and is_spellable(path):
            return self.claims.setdefault(path, component) is component
        return False

    def owner(self, path: str) -> DraftComponent | None:
        return self.claims.get(path) or self._outer_owner(path)

    def remove(self, removed: set[DraftComponent]) -> None:
        self.components = {
            name: component for name, component in self.components.items() if component not in removed
        }
        for component in self.components.values():
            component.talks_to = {to: via for to, via in component.talks_to.items() if to not in removed}
        owners = {
            path: owner.split_from if owner in removed else owner for path, owner in self.claims.items()
        }
        self.claims = {path: owner for path, owner in owners.items() if owner and owner not in removed}

    def patterns(self) -> dict[DraftComponent, list[str]]:
        """The `owns` of each component."""
        owns = defaultdict(list)
        # A folder sorts before what it holds, so each exclusion follows the pattern that it narrows.
        for path, component in sorted(self.claims.items()):
            pattern = path if path in self._files else f"{path}/**"
            if (outer := self._outer_owner(path)) is not component:
                owns[component].append(pattern)
                if outer:
                    owns[outer].append(f"!{pattern}")
        return dict(owns)

    def text(self) -> str:
        """The draft as system.yaml."""
        return render("system.yaml", components=self.components.values(), owns=self.patterns())

    def unconnected(self) -> list[DraftComponent]:
        reached = {target for component in self.components.values() for target in component.talks_to}
        return [
            component
            for component in self.components.values()
            if not component.talks_to and component not in reached
        ]

    def architecture(self) -> Architecture:
        """The draft as the checks would read it from a file."""
        patterns, components = self.patterns(), {}
        for name, drafted in self.components.items():
            owns = tuple(map(Pattern, patterns.get(drafted, ())))
            talks_to = tuple(
                Connection(name, target.name, via, 1) for target, via in drafted.talks_to.items()
            )
            components[name] = Component(name, "", 1, drafted.kind, "", drafted.binding, 1, owns, talks_to)
        return Architecture("", components)

    def _outer_owner(self, path: str) -> DraftComponent | None:
        return next((self.claims[folder] for folder in ancestors(path) if folder in self.claims), None)


def free_name(taken: Container[str], kind: str, *names: str) -> str:
    """The first of the names that is free, or else the first with its kind or a number after it."""
    wanted = [name for name in map(component_name, names) if name] or [kind]
    choices = chain(wanted, [f"{wanted[0]}-{kind}"], (f"{wanted[0]}-{number}" for number in count(2)))
    return next(name for name in choices if name not in taken)


def component_name(name: str) -> str:
    """The name of a class, binding or package in kebab-case, as `chat-room` for `ChatRoom`."""
    return kebab_case(name)[:MAX_NAME_LENGTH].strip("-")


def kebab_case(name: str) -> str:
    return re.sub(r"[\W_]+", "-", _WORD_START.sub("-", name).lower()).strip("-")
