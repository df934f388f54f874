"""Mends system.yaml: follows moved files, then adds the components and connections that the code shows."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from .._check.code import find_undeclared
from .._init.draft import DraftMap, free_name
from .._init.inventory import RepoInventory
from .._model.architecture import Architecture
from .._model.base import Base
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._project import Project
from .._read.code import read_code
from .._read.code.files.paths import folder_of
from .._read.formats.rebasely.architecture import read_architecture
from .._read.load import wrangler_paths
from .._repo.tree import WorkTree
from .plan import EditPlan
from .yaml_editor import Value, YamlEditor


class _Preview(WorkTree):
    """The working tree with the new contents of some files."""

    contents: dict[str, bytes]

    def read(self, path: str, most: int) -> bytes:
        return self.contents[path][:most] if path in self.contents else super().read(path, most)


class MapFixer:
    """Each step reads the map as the last one left it, and mends only what the checks then report."""

    def __init__(
        self, plan: EditPlan, project: Project, knowledge: Knowledge, base: Base, map_: Architecture
    ) -> None:
        self._plan = plan
        self._project = project
        self._knowledge = knowledge
        self._base = base
        self._map = map_
        self._tree, self._editor = _Preview(base.root), YamlEditor(plan.read(base.root / map_.path))
        self._wrangler = wrangler_paths(self._tree, knowledge.root, project.options)
        self._reported: dict[str, set[str]] = {}

    def fix(self) -> None:
        for step in (self._follow_moves, self._add_packages, self._add_bindings, self._add_connections):
            self._read_again()
            for is_done, what in step():
                place = self._base.reported_path(self._map.path)
                if is_done:
                    self._plan.done.append(f"{place}: {what}.")
                else:
                    self._plan.left.append(
                        f"{place} is laid out in a way that needs this edit by hand: {what}."
                    )
        self._plan.write(self._base.root / self._map.path, self._editor.file)

    def _read_again(self) -> None:
        self._tree.contents = {self._map.path: self._editor.file.content}
        self._map = read_architecture(self._tree, posixpath.dirname(self._map.path))
        code = read_code(self._tree, self._map, self._wrangler, self._project.cache, has_places=False)
        self._base = replace(self._base, architecture=self._map, code=code)
        self._reported = defaultdict(set)
        for each in self._project.check(replace(self._knowledge, bases=(self._base,)), Scope.MAP):
            self._reported[each.rule].add(each.subject)

    def _follow_moves(self) -> Iterator[tuple[bool, str]]:
        followed = self._base.moves.followed
        changes = {
            name: {each.text: new.text for each in component.owns if (new := followed(each))}
            for name, component in self._map.components.items()
            if self._reported["unmatched-pattern"]
        }
        is_done = self._editor.replace((("components", name, "owns"), new) for name, new in changes.items())
        for name, patterns in changes.items():
            yield from ((is_done, f"`{old}` of `{name}` is now `{new}`") for old, new in patterns.items())

    def _add_packages(self) -> Iterator[tuple[bool, str]]:
        # While a pattern matches nothing, unowned code may be what it has lost.
        if self._reported["unmatched-pattern"] or not self._reported["unowned-code"]:
            return
        repo, taken = RepoInventory(self._tree, self._wrangler), set(self._map.components)
        draft = DraftMap(repo.files)
        for folder in sorted(self._reported["unowned-code"] & repo.packages):
            is_worker = any(folder_of(each.path) == folder for each in repo.configs)
            taken.add(name := free_name(taken, "library", repo.name(folder), folder))
            component = draft.add(
                "worker" if is_worker else "library", name, description=repo.description(folder)
            )
            if not any(path in self._base.code.owners for path in repo.files.below(folder)):
                draft.claim(component, folder)
        for component, owns in draft.patterns().items():
            entry = {"kind": component.kind, "description": component.description, "owns": owns}
            yield self._add(
                component.name, {key: value for key, value in entry.items() if value}, f"`{owns[0]}`"
            )

    def _add_bindings(self) -> Iterator[tuple[bool, str]]:
        taken = set(self._map.components)
        # While a component's binding is not found, a new one of its kind may be the same under a new name.
        doubtful = {self._map.components[name].kind for name in self._reported["binding"]}
        for binding in (each.binding for each in self._base.code.unmapped):
            kind = binding.component_kind
            if binding.name in self._reported["unmapped-binding"] and kind not in doubtful:
                taken.add(name := free_name(taken, kind, binding.name))
                yield self._add(name, {"kind": kind, "binding": binding.name}, f"the binding {binding.name}")

    def _add(self, name: str, entry: Value, what: str) -> tuple[bool, str]:
        return self._editor.add(("components", name), entry), f"the new component `{name}` has {what}"

    def _add_connections(self) -> Iterator[tuple[bool, str]]:
        missing = defaultdict(list)
        for each in find_undeclared(self._map, self._base.code):
            if f"{each.source} -> {each.target}" in self._reported["undeclared-connection"]:
                missing[each.source].append({"to": each.target, "via": each.via})
        for source, entries in missing.items():
            is_done = self._editor.extend(("components", source, "talks_to"), entries)
            yield from ((is_done, f"`{source}` now talks to `{each['to']}`") for each in entries)
