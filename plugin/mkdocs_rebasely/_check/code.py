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
    faults = [*unmatched_patterns(architecture, base), *missing_bindings(architecture, code)]
    yield from code.findings
    yield from faults
    yield from _shared_files(architecture, code)
    for evidence in find_undeclared(architecture, code):
        yield undeclared_connection(architecture, evidence)
    yield from _unused_connections(architecture, code, faults)
    yield from _unscanned_code(architecture, code)


def unmatched_patterns(architecture: Architecture, base: Base) -> Iterator[Finding]:
    files = base.files
    places: Vocabulary | None = None
    for component in architecture.components.values():
        # An exclusion of nothing does no harm, and often names generated files that git ignores.
        for pattern in component.owns:
            if not pattern.is_exclusion and not base.has_files(pattern):
                places = places or _files_and_folders(files)
                message = f"`{component.name}` owns `{pattern.text}`, which matches no file"
                hint = base.moves.hint(pattern) or _pattern_hint(pattern, files, places)
                yield component.finding("unmatched-pattern", pattern.line, message, hint)


def _files_and_folders(files: FileSet) -> Vocabulary:
    return Vocabulary({*files.paths, *(path.rpartition("/")[0] for path in files.paths)})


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
    return next(pattern for pattern in reversed(patterns) if pattern.matches(path))


def missing_bindings(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    if code.lacks_a_config:
        return
    by_name = defaultdict(list)
    for config in code.configs:
        for binding in config.bindings:
            by_name[binding.name].append(binding)
    known = Vocabulary(by_name)
    for component in architecture.components.values():
        bindings = by_name.get(component.binding, [])
        is_bound = any(component.kind not in KINDS or binding.suits(component.kind) for binding in bindings)
        if not component.binding or is_bound:
            continue
        message, hint = _wrong_kind(component, bindings[0]) if bindings else _absent(component, code, known)
        yield component.finding("binding", component.binding_line, message, hint)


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
    configs = first_few(code.configs, MAX_NAMED_CONFIGS, lambda config: config.path)
    return f"{start}, which is not in {configs}", hint


def find_undeclared(architecture: Architecture, code: CodeFacts) -> Iterator[Evidence]:
    """The best evidence of each connection that the map must declare, and does not."""
    components = architecture.components
    names = Vocabulary(components)
    settled: set[tuple[str, str | None]] = set()
    for component in components.values():
        for connection in component.talks_to:
            # A misspelt target is reported once, as unknown.
            is_known = connection.target in components
            target_name = connection.target if is_known else names.closest(connection.target)
            settled.add((connection.source, target_name))
    for evidence in code.evidence:
        source, target = evidence.source, evidence.target
        is_new = evidence.requires and settled.isdisjoint((source, name) for name in evidence.requires)
        if is_new and not components[source].is_damaged and not components[target].is_damaged:
            settled.add((source, target))
            yield evidence


def undeclared_connection(architecture: Architecture, evidence: Evidence) -> Finding:
    source, target = evidence.source, evidence.target
    component, subject = architecture.components[source], f"{source} -> {target}"
    message = f"`{source}` {evidence.description}, but does not declare that it talks to `{target}`"
    entry = f"- {{ to: {scalar(target)}, via: {evidence.via} }}"
    hint = f"Add `{entry}` to the `talks_to` of `{source}` in {component.path}:{component.line}{OR_FIX}"
    return Finding("undeclared-connection", evidence.path, evidence.line, subject, message, hint, source)


def find_unused(architecture: Architecture, code: CodeFacts) -> Iterator[Connection]:
    """The declared connections that the code could show, and does not."""
    settled = {(evidence.source, evidence.target) for evidence in code.evidence}
    # A call over the network leaves no import, so it is taken on trust.
    settled |= {(entry.source, entry.target) for entry in architecture.connections if entry.is_over_network}
    for connection in architecture.connections:
        source = architecture.components[connection.source]
        target = architecture.components[connection.target]
        is_new = source is not target and (connection.source, connection.target) not in settled
        if is_new and _could_be_seen(source, target, code):
            settled.add((connection.source, connection.target))
            yield connection


def _unused_connections(
    architecture: Architecture, code: CodeFacts, faults: list[Finding]
) -> Iterator[Finding]:
    """Reports the unused connections, but none that a missing pattern or binding in `faults` may hide."""
    missing_files = {fault.component for fault in faults if fault.rule == "unmatched-pattern"}
    faulty = {fault.component for fault in faults}
    for connection in find_unused(architecture, code):
        source, target = connection.source, connection.target
        if source in missing_files or target in faulty:
            continue
        path, subject = architecture.components[source].path, f"{source} -> {target}"
        message = f"`{source}` declares that it talks to `{target}`, but its code does not show it"
        hint = "Remove the entry. If they talk over the network, say so with a `via` such as `http`."
        unread = (file.path for file in code.unscanned.get(source, ()))
        if unscanned := next(unread, code.unread_names.get(target)):
            hint = f"Remove the entry, unless it rests on code that was not read, such as {unscanned}."
        level = Severity.INFO if unscanned else None
        yield Finding("unused-connection", path, connection.line, subject, message, hint, source, level)


def _could_be_seen(source: Component, target: Component, code: CodeFacts) -> bool:
    """Whether a connection between two components would show in the code that was read."""
    if any(end.is_damaged or end.kind == "external" or end.kind not in KINDS for end in (source, target)):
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
        more = f" (likewise {first_few(others, 1, lambda file: file.path)})" if others else ""
        result = "it is not searched for connections"
        hint = f"Keep this part of its `talks_to` right by hand. Languages read: {languages}."
        if first.is_partly_read:
            result = "a connection in it may be missed"
            hint = "Mend the syntax. If it is valid, keep this part of the `talks_to` right by hand."
        message = f"{first.path} of `{name}` {first.reason}, so {result}{more}"
        yield component.finding("unscanned", component.line, message, hint)
