"""Mends system.yaml: follows moved files, then adds the components and connections that the code shows."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..._check import code as code_checks
from ..._check import gaps
from ..._check.policy import apply_policy
from ..._init.draft import DraftMap, free_name
from ..._init.inventory import RepoInventory
from ..._model.architecture import Architecture
from ..._model.base import Base
from ..._model.code import CodeFacts
from ..._model.findings import Finding
from ..._model.forbid import forbidden_pairs
from ..._model.options import Options
from ..._read.code import read_code
from ..._read.code.files.paths import folder_of
from ..._read.formats.rebasely.architecture import read_architecture
from ..._read.load import wrangler_paths
from ..._repo.cache import BuildCache
from ..._repo.tree import WorkTree
from ..plan import EditPlan
from ..yaml_editor import YamlEditor

_Edits = Iterator[tuple[bool, str]]
"""For each edit, whether it could be made, and its description."""


class _Preview(WorkTree):
    """The working tree with the new contents of some files."""

    contents: dict[str, bytes]

    def read(self, path: str, most: int) -> bytes:
        return self.contents[path][:most] if path in self.contents else super().read(path, most)


class _Reading(Struct, frozen=True):
    """One version of the map, and what the code says about it."""

    base: Base
    options: Options
    architecture: Architecture
    code: CodeFacts

    def reported(self, findings: Iterable[Finding]) -> set[str]:
        """The subjects of the findings that the user does not ignore."""
        own = (finding.in_base(self.base.name) for finding in findings)
        return {finding.subject for finding in apply_policy(own, [self.base], self.options)}

    @property
    def has_unmatched_patterns(self) -> bool:
        return bool(self.reported(code_checks.unmatched_patterns(self.architecture, self.base)))


def fix_map(plan: EditPlan, base: Base, root: Path, options: Options, cache: BuildCache) -> None:
    """Plans the edits. The code is read once, and again only after a component is added."""
    if not (original := base.architecture):
        return
    tree, editor = _Preview(base.root), YamlEditor(plan.read(base.root / original.path))
    tree.contents = {}
    wrangler = wrangler_paths(tree, root, options)

    def read() -> _Reading:
        tree.contents = {original.path: editor.file.content}
        architecture = read_architecture(tree, posixpath.dirname(original.path))
        code = read_code(tree, architecture, wrangler, cache, has_places=False)
        return _Reading(replace(base, architecture=architecture), options, architecture, code)

    def record(edits: _Edits) -> bool:
        place, count = base.reported_path(original.path), len(plan.done)
        for is_done, what in edits:
            if is_done:
                plan.done.append(f"{place}: {what}.")
            else:
                plan.left.append(f"{place} is laid out in a way that needs this edit by hand: {what}.")
        return len(plan.done) > count

    record(_follow_moves(editor, _Reading(base, options, original, CodeFacts())))
    reading = read()
    if record(_add_packages(editor, reading, tree, wrangler)):
        reading = read()
    if record(_add_bindings(editor, reading)):
        reading = read()
    record(_add_connections(editor, reading))
    plan.write(base.root / original.path, editor.file)


def _follow_moves(editor: YamlEditor, reading: _Reading) -> _Edits:
    if not reading.has_unmatched_patterns:
        return
    changes = {
        name: {old.text: new.text for old in component.owns if (new := reading.base.moves.followed(old))}
        for name, component in reading.architecture.components.items()
    }
    is_done = editor.replace((("components", name, "owns"), new) for name, new in changes.items())
    for name, patterns in changes.items():
        yield from ((is_done, f"`{old}` of `{name}` is now `{new}`") for old, new in patterns.items())


def _add_packages(editor: YamlEditor, reading: _Reading, tree: WorkTree, wrangler: list[str]) -> _Edits:
    unowned = reading.reported(gaps.unowned_code(reading.architecture, reading.code, reading.base.moves))
    # While a pattern matches nothing, unowned code may be what it has lost.
    if not unowned or reading.has_unmatched_patterns:
        return
    repo, taken = RepoInventory(tree, wrangler), set(reading.architecture.components)
    kinds = {service.folder: "container" for service in repo.services}
    kinds |= {folder_of(config.path): "worker" for config in repo.configs}
    draft = DraftMap(repo.files)
    for folder in sorted(unowned & repo.packages):
        taken.add(name := free_name(taken, "library", repo.name(folder), folder))
        component = draft.add(kinds.get(folder, "library"), name, description=repo.description(folder))
        if not any(path in reading.code.owners for path in repo.files.below(folder)):
            draft.claim(component, folder)
    for component, owns in draft.patterns().items():
        entry = {"kind": component.kind, "description": component.description, "owns": owns}
        is_done = editor.add(("components", component.name), {key: v for key, v in entry.items() if v})
        yield is_done, f"the new component `{component.name}` has `{owns[0]}`"


def _add_bindings(editor: YamlEditor, reading: _Reading) -> _Edits:
    architecture, code = reading.architecture, reading.code
    unmapped, taken = (
        reading.reported(gaps.unmapped_bindings(architecture, code)),
        set(architecture.components),
    )
    # While a component's binding is not found, a new one of its kind may be the same under a new name.
    unbound = reading.reported(code_checks.missing_bindings(architecture, code))
    doubtful = {architecture.components[name].kind for name in unbound}
    for binding in (read.binding for read in code.unmapped):
        kind = binding.component_kind
        if binding.name in unmapped and kind not in doubtful:
            taken.add(name := free_name(taken, kind, binding.name))
            is_done = editor.add(("components", name), {"kind": kind, "binding": binding.name})
            yield is_done, f"the new component `{name}` has the binding {binding.name}"


def _add_connections(editor: YamlEditor, reading: _Reading) -> _Edits:
    architecture, missing = reading.architecture, defaultdict(list)
    forbidden = forbidden_pairs(reading.options.forbid, list(architecture.components), reading.base.name)
    for evidence in code_checks.find_undeclared(architecture, reading.code):
        is_allowed = (evidence.source, evidence.target) not in forbidden
        if is_allowed and reading.reported([code_checks.undeclared_connection(architecture, evidence)]):
            missing[evidence.source].append({"to": evidence.target, "via": evidence.via})
    for source, entries in missing.items():
        is_done = editor.extend(("components", source, "talks_to"), entries)
        yield from ((is_done, f"`{source}` now talks to `{entry['to']}`") for entry in entries)
