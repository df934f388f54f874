"""Reports what the code has and the map lacks."""

from collections.abc import Iterator

from .._model.architecture import Architecture
from .._model.code import CodeFacts
from .._model.findings import Finding
from .._model.moves import Moves
from .._model.patterns import covers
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
