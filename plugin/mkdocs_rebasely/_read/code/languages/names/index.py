"""Which files declare each name, and which of those a file can see."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, KeysView, Sequence
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from ...files.paths import folder_of
from .records import Declaration, Kind, qualified


class Reach(IntEnum):
    """How near a declaration is to the file that names it. The nearest of equal names is meant."""

    OWN_PROJECT = auto()
    REFERENCED = auto()
    INTERNAL = auto()
    """In a referenced project, which keeps it to itself and its friends."""
    UNSEEN = auto()
    """In a project that no reference is known to lead to."""


class Projects(ABC):
    """The projects of a build system. Paths are relative to the top of the repository."""

    def __init__(self) -> None:
        self._seen_from = cache(self._find_seen)

    @abstractmethod
    def of(self, path: str) -> tuple[str, ...]:
        """The projects that compile a file."""

    @abstractmethod
    def references(self, project: str) -> Iterable[str]:
        """The projects that one depends on directly."""

    @abstractmethod
    def manifests(self, project: str) -> Iterable[str]:
        """The files that its settings are read from."""

    def product_references(self, project: str) -> Iterable[str]:
        """Those of its references that are not only for its tests."""
        return self.references(project)

    def around(self, path: str) -> tuple[str, ...]:
        """Those of a file's projects that have it in their own folders."""
        return self.of(path)

    def is_for_tests(self, project: str) -> bool:
        """Whether a project's settings show that it holds tests, whatever its name."""
        return False

    def reach(self, projects: tuple[str, ...], path: str) -> Reach:
        """How near a file is to some projects. Where either has no project, nothing rules it out."""
        theirs = self.of(path)
        if theirs == projects or any(project in projects for project in theirs):
            return Reach.OWN_PROJECT
        if theirs and projects and self._seen_from(projects).isdisjoint(theirs):
            return Reach.UNSEEN
        return Reach.REFERENCED

    def _find_seen(self, projects: tuple[str, ...]) -> set[str]:
        seen, waiting = set(projects), list(projects)
        while waiting:
            new = set(self.product_references(waiting.pop())) - seen
            seen |= new
            waiting += new
        return seen


class Match(NamedTuple):
    """The nearest declarations of a name. There are several where a type is partial or a name overloaded."""

    reach: Reach
    files: tuple[str, ...]
    declaration: Declaration
    rest: Sequence[str] = ()
    """The parts of a dotted name that follow it."""

    @property
    def is_kept_inside(self) -> bool:
        """Whether it is internal to another project."""
        return self.declaration.is_internal and self.reach is not Reach.OWN_PROJECT


class NameIndex:
    """The declarations of all the files of one language, by name and holder."""

    def __init__(self, projects: Projects, declarations: Iterable[tuple[str, Declaration]]) -> None:
        self._projects = projects
        self._by_name: dict[str, dict[str, list[tuple[str, Declaration]]]] = defaultdict(dict)
        self._samples: dict[str, dict[str, str]] = defaultdict(dict)
        """For each namespace, one of its files in each folder."""
        self._types: set[str] = set()
        for path, declaration in declarations:
            holder, name = declaration.holder, declaration.name
            self._by_name[name].setdefault(holder, []).append((path, declaration))
            if holder not in self._types:
                self._samples[holder].setdefault(folder_of(path), path)
            if declaration.kind is Kind.TYPE:
                self._types.add(qualified(holder, name))
        self._namespaces = {name for holder in self._samples for name in enclosing(holder)}
        self._nearest, self.has_member = cache(self._find_nearest), cache(self._find_member)

    def __contains__(self, full_name: str) -> bool:
        return full_name in self._namespaces or full_name in self._types

    def holders(self, name: str) -> KeysView[str]:
        """The namespaces and types that declare a name."""
        return self._by_name.get(name, {}).keys()

    def kinds(self, holder: str, name: str) -> set[Kind]:
        return {declaration.kind for _, declaration in self._by_name.get(name, {}).get(holder, ())}

    def files_in(self, namespace: str) -> Collection[str]:
        """One file of a namespace from each folder that has any."""
        return self._samples.get(namespace, {}).values()

    def find(
        self, projects: tuple[str, ...], holder: str, parts: Sequence[str], kinds: tuple[Kind, ...]
    ) -> Match | None:
        """What a dotted name means within a holder: its first part that is no namespace."""
        best = None
        for index, part in enumerate(parts):
            match = self._nearest(projects, holder, part, kinds) if holder in self.holders(part) else None
            if match and (not best or match.reach < best.reach):
                best = match._replace(rest=parts[index + 1 :])
            if (holder := qualified(holder, part)) not in self._namespaces:
                break
        return best

    def _find_nearest(
        self, projects: tuple[str, ...], holder: str, name: str, kinds: tuple[Kind, ...]
    ) -> Match | None:
        by_reach = defaultdict(list)
        for path, declaration in self._by_name[name][holder]:
            if declaration.kind in kinds:
                reach = self._projects.reach(projects, path)
                is_hidden = reach is Reach.REFERENCED and declaration.is_internal
                by_reach[Reach.INTERNAL if is_hidden else reach].append((path, declaration))
        if not by_reach:
            return None
        nearest = by_reach[reach := min(by_reach)]
        return Match(reach, tuple(dict.fromkeys(path for path, _ in nearest)), nearest[0][1])

    def _find_member(self, projects: tuple[str, ...], name: str, is_function: bool) -> bool:
        """Whether some projects can see a type with such a member."""
        return any(
            declaration.kind in (Kind.MEMBER, Kind.STATIC)
            and declaration.is_function == is_function
            and self._projects.reach(projects, path) < Reach.UNSEEN
            for declarations in self._by_name[name].values()
            for path, declaration in declarations
        )


def enclosing(namespace: str) -> list[str]:
    """A namespace and those around it, down to the nameless one."""
    parts = namespace.split(".") if namespace else []
    return [".".join(parts[:count]) for count in range(len(parts), -1, -1)]
