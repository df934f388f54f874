"""Checks the map against the code: the files that it owns, its bindings and its connections."""

from collections import defaultdict
from collections.abc import Iterator

from .._model.architecture import KINDS, Architecture, Component, Connection
from .._model.base import Base
from .._model.code import Binding, CodeFacts, Evidence
from .._model.files import FileSet
from .._model.findings import Finding, Severity
from .._model.patterns import Pattern
from .._model.suggestions import Vocabulary
from .._model.truncate import first_few
from .._model.yaml_text import scalar

MAX_NAMED_CONFIGS = 3
OR_FIX = ", or run `mkdocs-rebasely check --fix`."


def check_code(base: Base) -> Iterator[Finding]:
    architecture, code = base.architecture, base.code
    if not architecture:
        return
    faults = [*_unmatched_patterns(architecture, base), *_bindings(architecture, code)]
    yield from code.findings
    yield from faults
    yield from _shared_files(architecture, code)
    yield from _undeclared_connections(architecture, code)
    yield from _unused_connections(architecture, code, faults)
    yield from _unscanned_code(architecture, code)


def _unmatched_patterns(architecture: Architecture, base: Base) -> Iterator[Finding]:
    files = base.files
    places: Vocabulary | None = None
    for component in architecture.components.values():
        # An exclusion of nothing does no harm, and often names generated files that git ignores.
        for pattern in component.owns:
            if not pattern.is_exclusion and not files.matching(pattern):
                places = places or Vocabulary({*files.paths, *(p.rpartition("/")[0] for p in files.paths)})
                message = f"`{component.name}` owns `{pattern.text}`, which matches no file"
                hint = base.moves.hint(pattern) or _pattern_hint(pattern, files, places)
                yield component.finding("unmatched-pattern", pattern.line, message, hint)


def _pattern_hint(pattern: Pattern, files: FileSet, places: Vocabulary) -> str:
    fixed = pattern.glob if pattern.prefix == pattern.glob else pattern.prefix.rpartition("/")[0]
    closest = places.closest(fixed, 0.8) if fixed else None
    if closest and files.matching(guess := Pattern(closest + pattern.glob.removeprefix(fixed))):
        return f"Did you mean `{guess.text}`?"
    return files.unmatched_hint(pattern)


def _shared_files(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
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


def _bindings(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    if code.lacks_a_config:
        return
    by_name = defaultdict(list)
    for config in code.configs:
        for binding in config.bindings:
            by_name[binding.name].append(binding)
    known = Vocabulary(by_name)
    for each in architecture.components.values():
        found = by_name.get(each.binding, [])
        if not each.binding or any(each.kind not in KINDS or binding.suits(each.kind) for binding in found):
            continue
        message, hint = _wrong_kind(each, found[0]) if found else _absent(each, code, known)
        yield each.finding("binding", each.binding_line, message, hint)


def _wrong_kind(component: Component, binding: Binding) -> tuple[str, str]:
    message = (
        f"`{component.name}` has the kind {component.kind}, but its binding `{binding.name}` is "
        f"under `{binding.section}` in {binding.path}:{binding.line}"
    )
    if (component.kind, binding.kind) == ("container", "durable-object"):
        fix = f"List the class `{binding.resource}` under `containers` there"
        return message, f"{fix}, or write `kind: durable-object`."
    return message, f"Write `kind: {binding.kind}`, or name another binding."


def _absent(component: Component, code: CodeFacts, known: Vocabulary) -> tuple[str, str]:
    start = f"`{component.name}` has the binding `{component.binding}`"
    option = "name the config with the `wrangler` option in mkdocs.yml"
    if not code.configs:
        hint = f"Commit a wrangler.jsonc or wrangler.toml, or {option}."
        return f"{start}, but no wrangler config was found", hint
    hint = known.hint(component.binding, f"Add the binding there, correct it here, or {option}.")
    configs = first_few(code.configs, MAX_NAMED_CONFIGS, lambda each: each.path)
    return f"{start}, which is not in {configs}", hint


def find_undeclared(architecture: Architecture, code: CodeFacts) -> Iterator[Evidence]:
    """The best evidence of each connection that the map must declare, and does not."""
    components = architecture.components
    names = Vocabulary(components)
    # A misspelt target is reported once, as unknown.
    settled = {
        (each.source, each.target if each.target in components else names.closest(each.target))
        for component in components.values()
        for each in component.talks_to
    }
    for each in code.evidence:
        is_new = each.requires and settled.isdisjoint((each.source, name) for name in each.requires)
        if is_new and not components[each.source].is_damaged and not components[each.target].is_damaged:
            settled.add((each.source, each.target))
            yield each


def _undeclared_connections(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    for each in find_undeclared(architecture, code):
        source, subject = architecture.components[each.source], f"{each.source} -> {each.target}"
        message = f"`{each.source}` {each.description}, but does not declare that it talks to `{each.target}`"
        entry = f"- {{ to: {scalar(each.target)}, via: {each.via} }}"
        hint = f"Add `{entry}` to the `talks_to` of `{each.source}` in {source.path}:{source.line}{OR_FIX}"
        yield Finding("undeclared-connection", each.path, each.line, subject, message, hint, each.source)


def find_unused(architecture: Architecture, code: CodeFacts) -> Iterator[Connection]:
    """The declared connections that the code could show, and does not."""
    settled = {(each.source, each.target) for each in code.evidence}
    for each in architecture.connections:
        source, target = architecture.components[each.source], architecture.components[each.target]
        is_new = source is not target and (each.source, each.target) not in settled
        if is_new and _could_be_seen(source, target, code):
            settled.add((each.source, each.target))
            yield each


def _unused_connections(
    architecture: Architecture, code: CodeFacts, faults: list[Finding]
) -> Iterator[Finding]:
    """`faults` are the patterns and bindings that were not found, and so may hide a connection."""
    missing_files = {each.component for each in faults if each.rule == "unmatched-pattern"}
    faulty = {each.component for each in faults}
    for each in find_unused(architecture, code):
        if each.source in missing_files or each.target in faulty:
            continue
        path, subject = architecture.components[each.source].path, f"{each.source} -> {each.target}"
        message = f"`{each.source}` declares that it talks to `{each.target}`, but its code does not show it"
        hint = "Remove the entry. If they talk over the network, say so with a `via` such as `http`."
        if unscanned := code.unscanned.get(each.source):
            hint = f"Remove the entry, unless it is in code such as {unscanned[0].path}."
        entries = (e for e in architecture.outgoing(each.source) if e.target == each.target)
        if is_over_network := any(entry.is_over_network for entry in entries):
            hint = (
                "A call over the network leaves no import, so it is taken on trust. Remove it once it ends."
            )
        level = Severity.INFO if unscanned or is_over_network else None
        yield Finding("unused-connection", path, each.line, subject, message, hint, each.source, level)


def _could_be_seen(source: Component, target: Component, code: CodeFacts) -> bool:
    if any(each.is_damaged or each.kind == "external" or each.kind not in KINDS for each in (source, target)):
        return False
    if source.name not in code.scanned or source.name in code.unresolved:
        return False
    if code.lacks_a_config and target.kind != "library":
        return False
    return target.name in code.scanned or bool(target.binding)


def _unscanned_code(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    languages = ", ".join(code.languages)
    for name, (first, *others) in code.unscanned.items():
        component = architecture.components[name]
        more = f" (likewise {first_few(others, 1, lambda each: each.path)})" if others else ""
        message = f"{first.path} of `{name}` {first.reason}, so it is not searched for connections{more}"
        hint = f"Keep this part of its `talks_to` right by hand. Languages read: {languages}."
        yield component.finding("unscanned", component.line, message, hint)
