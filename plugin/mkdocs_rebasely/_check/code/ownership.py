"""Every owned pattern matches a file, and no file has two owners."""

from collections import defaultdict
from collections.abc import Iterator

from ..._model.architecture import Architecture
from ..._model.code import CodeFacts
from ..._model.files import FileSet
from ..._model.findings import Finding
from ..._model.patterns import Pattern
from ..._model.suggestions import Vocabulary
from ..._model.truncate import first_few


def unmatched_patterns(architecture: Architecture, files: FileSet) -> Iterator[Finding]:
    places: Vocabulary | None = None
    for component in architecture.components.values():
        # An exclusion of nothing does no harm, and often names generated files that git ignores.
        for pattern in component.owns:
            if not pattern.is_exclusion and not files.matching(pattern):
                places = places or Vocabulary({*files.paths, *(p.rpartition("/")[0] for p in files.paths)})
                message = f"`{component.name}` owns `{pattern.text}`, which matches no file"
                hint = _pattern_hint(pattern, files, places)
                yield component.finding("unmatched-pattern", pattern.line, message, hint)


def _pattern_hint(pattern: Pattern, files: FileSet, places: Vocabulary) -> str:
    fixed = pattern.glob if pattern.prefix == pattern.glob else pattern.prefix.rpartition("/")[0]
    closest = places.closest(fixed, 0.8) if fixed else None
    if closest and files.matching(guess := Pattern(closest + pattern.glob.removeprefix(fixed))):
        return f"Did you mean `{guess.text}`?"
    return files.unmatched_hint(pattern)


def shared_files(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    components = architecture.components
    shared = defaultdict(list)
    for path, owners in code.owners.items():
        # What could not be read of a damaged entry may be the very exclusion.
        intact = [name for name in owners if not components[name].is_damaged]
        for later in intact[1:]:
            shared[intact[0], later].append(path)
    for (first, second), paths in shared.items():
        theirs, ours = (_owning_pattern(components[name].owns, paths[0]) for name in (first, second))
        message = f"`{first}` (line {theirs.line}) and `{second}` both own {first_few(paths, 1)}"
        wider, narrower = (first, ours) if len(theirs.prefix) <= len(ours.prefix) else (second, theirs)
        hint = f'Narrow one of the patterns, or end the `owns` of `{wider}` with `"!{narrower.glob}"`.'
        if theirs.glob == ours.glob:
            hint = f"Remove `{ours.text}` from one of them."
        yield components[second].finding("two-owners", ours.line, message, hint)


def _owning_pattern(patterns: tuple[Pattern, ...], path: str) -> Pattern:
    return next(each for each in reversed(patterns) if each.matches(path))
