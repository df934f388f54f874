"""The connections in the code are declared, and the declared ones are in the code."""

import json
import re
from collections.abc import Iterator

from ..._model.architecture import KINDS, Architecture, Component, Connection
from ..._model.code import CodeFacts, Evidence
from ..._model.findings import Finding, Severity
from ..._model.suggestions import Vocabulary
from ..._model.truncate import first_few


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


def undeclared_connections(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    for each in find_undeclared(architecture, code):
        source, subject = architecture.components[each.source], f"{each.source} -> {each.target}"
        message = f"`{each.source}` {each.description}, but does not declare that it talks to `{each.target}`"
        entry = f"- {{ to: {_as_yaml(each.target)}, via: {each.via} }}"
        hint = f"Add `{entry}` to the `talks_to` of `{each.source}` in {source.path}:{source.line}."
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


def unused_connections(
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
        hint = (
            "Remove the entry. If they talk in a way that leaves no import or binding, such as over HTTP, "
            f"add `{{rule: unused-connection, subject: {_as_yaml(subject)}}}` to `ignore` in mkdocs.yml."
        )
        if unscanned := code.unscanned.get(each.source):
            hint = f"Remove the entry, unless it is in code such as {unscanned[0].path}."
        level = Severity.INFO if unscanned else None
        yield Finding("unused-connection", path, each.line, subject, message, hint, each.source, level)


def _could_be_seen(source: Component, target: Component, code: CodeFacts) -> bool:
    if any(each.is_damaged or each.kind == "external" or each.kind not in KINDS for each in (source, target)):
        return False
    if source.name not in code.scanned or source.name in code.unresolved:
        return False
    if code.lacks_a_config and target.kind != "library":
        return False
    return target.name in code.scanned or bool(target.binding)


def unscanned_code(architecture: Architecture, code: CodeFacts) -> Iterator[Finding]:
    languages = ", ".join(code.languages)
    for name, (first, *others) in code.unscanned.items():
        component = architecture.components[name]
        more = f" (likewise {first_few(others, 1, lambda each: each.path)})" if others else ""
        message = f"{first.path} of `{name}` {first.reason}, so it is not searched for connections{more}"
        hint = f"Keep this part of its `talks_to` right by hand. Languages read: {languages}."
        yield component.finding("unscanned", component.line, message, hint)


def _as_yaml(text: str) -> str:
    is_plain = re.fullmatch(r"\w[\w./-]*(?: -> [\w./-]+)?", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)
