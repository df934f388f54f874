"""The connections in the code are declared, and the declared ones are in the code."""

import json
import re
from collections.abc import Iterator, Sequence

from ..._model.architecture import KINDS, Architecture, Component
from ..._model.code import Code
from ..._model.findings import Finding, Severity
from ..._model.suggestions import Vocabulary


def undeclared_connections(architecture: Architecture, code: Code) -> Iterator[Finding]:
    components = architecture.components
    names = Vocabulary(components)
    # A misspelt target is reported once, as unknown.
    settled = {
        (each.source, each.target if each.target in components else names.closest(each.target))
        for component in components.values()
        for each in component.talks_to
    }
    for each in code.evidence:
        source, target = components[each.source], components[each.target]
        is_new = each.requires_declaration and (each.source, each.target) not in settled
        if is_new and not source.is_damaged and not target.is_damaged:
            settled.add((each.source, each.target))
            subject = f"{each.source} -> {each.target}"
            message = (
                f"`{each.source}` {each.description}, but does not declare that it talks to `{each.target}`"
            )
            entry = f"- {{ to: {_as_yaml(each.target)}, via: {each.via} }}"
            hint = f"Add `{entry}` to the `talks_to` of `{each.source}` in {source.path}:{source.line}."
            yield Finding("undeclared-connection", each.path, each.line, subject, message, hint, each.source)


def unused_connections(
    architecture: Architecture, code: Code, faults: Sequence[Finding]
) -> Iterator[Finding]:
    """`faults` are the patterns and bindings that were not found, and so may hide a connection."""
    components = architecture.components
    lost_files = {each.component for each in faults if each.rule == "unmatched-pattern"}
    lost_anything = {each.component for each in faults}
    settled = {(each.source, each.target) for each in code.evidence}
    for connection in architecture.connections:
        source, target = components[connection.source], components[connection.target]
        if source is target or (source.name, target.name) in settled:
            continue
        settled.add((source.name, target.name))
        if (
            source.name in lost_files
            or target.name in lost_anything
            or not _could_be_seen(source, target, code)
        ):
            continue
        subject = f"{source.name} -> {target.name}"
        message = f"`{source.name}` declares that it talks to `{target.name}`, but its code does not show it"
        hint = (
            "Remove the entry. If they talk in a way that leaves no import or binding, such as over HTTP, "
            f"add `{{rule: unused-connection, subject: {_as_yaml(subject)}}}` to `ignore` in mkdocs.yml."
        )
        level = None
        if unscanned := code.unscanned.get(source.name):
            level, hint = (
                Severity.INFO,
                f"Remove the entry, unless it is in code such as {unscanned[0].path}.",
            )
        yield Finding(
            "unused-connection", source.path, connection.line, subject, message, hint, source.name, level
        )


def _could_be_seen(source: Component, target: Component, code: Code) -> bool:
    if any(each.is_damaged or each.kind == "external" or each.kind not in KINDS for each in (source, target)):
        return False
    if source.name not in code.scanned or source.name in code.unresolved:
        return False
    if code.lacks_a_config and target.kind != "library":
        return False
    return target.name in code.scanned or bool(target.binding)


def unscanned_code(architecture: Architecture, code: Code) -> Iterator[Finding]:
    for name, (first, *others) in code.unscanned.items():
        component = architecture.components[name]
        more = f" (nor are {len(others):,} more of its files)" if len(others) > 1 else ""
        more = more or "".join(f" (nor is {each.path})" for each in others)
        message = f"{first.path} of `{name}` {first.reason}, so it is not searched for connections{more}"
        hint = "Keep this part of its `talks_to` right by hand. TypeScript, JavaScript and Python are read."
        yield Finding("unscanned", component.path, component.line, name, message, hint, name)


def _as_yaml(text: str) -> str:
    return (
        text if re.fullmatch(r"\w[\w./-]*(?: -> [\w./-]+)?", text) else json.dumps(text, ensure_ascii=False)
    )
