"""Reports what the code has and the map lacks, and the services that only the map still has."""

from collections.abc import Iterator

from .._model.architecture import Architecture
from .._model.code import CodeFacts
from .._model.findings import Finding
from .._model.moves import Moves
from .._model.patterns import covers
from .._model.services import kind_of_image
from .._model.suggestions import Vocabulary
from .._model.truncate import first_few, plural
from .code import OR_FIX

MAX_NAMED_FILES = 3


def unmapped_bindings(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    # A misspelt binding is reported once, as such.
    configured = Vocabulary(binding.name for config in code.configs for binding in config.bindings)
    meant = {
        configured.closest(component.binding)
        for component in architecture.components.values()
        if component.binding
    }
    for unmapped in code.unmapped:
        if unmapped.binding.name in meant:
            continue
        name, place = unmapped.binding.name, f"{unmapped.binding.path}:{unmapped.binding.line}"
        message = f"`{unmapped.reader}` reads the binding `{name}` of {place}, which no component has"
        entry = f"`kind: {unmapped.binding.component_kind}` and `binding: {name}`"
        hint = f"Add a component with {entry} to {architecture.path}{OR_FIX}"
        yield Finding("unmapped-binding", unmapped.path, unmapped.line, name, message, hint, unmapped.reader)


def unmapped_services(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    for service in code.unmapped_services:
        message = f"no component stands for the service `{service.name}`"
        entry = f"`kind: {kind_of_image(service.image)}`"
        if service.folder not in ("", "."):
            entry += f" and `owns: [{service.folder}/**]`"
        hint = (
            f"Add a component `{service.id}` with {entry} to {architecture.path}. "
            "If the map has it under another name, give both the same one."
        )
        yield Finding("unmapped-service", service.path, service.line, service.id, message, hint)


def vanished_services(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    for service in code.vanished_services:
        component = architecture.components[service.component]
        removal = f" in commit {service.sha[:7]}" if service.sha else ""
        message = (
            f"`{component.name}` has no code, and its service `{service.name}` "
            f"was removed from {service.path}{removal}"
        )
        hint = (
            "Remove the component and the connections to it, or give it the service's new name. "
            "If it now runs elsewhere, `ignore` this finding in mkdocs.yml."
        )
        yield component.finding("vanished-service", component.line, message, hint)


def unowned_code(architecture: Architecture, code: CodeFacts, moves: Moves) -> Iterator[Finding]:
    # Code that has moved is reported once, at the pattern that has lost it.
    owned = (pattern for component in architecture.components.values() for pattern in component.owns)
    moved = [pattern for pattern in map(moves.followed, owned) if pattern and not pattern.is_exclusion]
    for folder, unowned in code.unowned.items():
        if not (paths := [path for path in unowned if not covers(moved, path)]):
            continue
        names = first_few([path.removeprefix(f"{folder}/") for path in paths], MAX_NAMED_FILES)
        message = f"no component owns {plural(len(paths), 'source file')} in `{folder}/`: {names}"
        hint = (
            f"Add them to the `owns` of a component in {architecture.path}, or add a component for them. "
            "For a whole package, `mkdocs-rebasely check --fix` adds one."
        )
        yield Finding("unowned-code", paths[0], 1, folder, message, hint)
