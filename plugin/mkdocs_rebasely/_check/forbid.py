"""Checks the code and the map against the option `forbid`, and its entries against the map and the notes."""

from collections.abc import Iterator, Sequence

from .._model.base import Base
from .._model.code import Evidence, EvidenceKind
from .._model.files import relative_path
from .._model.findings import Finding
from .._model.forbid import ForbidRule, forbidden_pairs, selected
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.patterns import Pattern
from .._model.suggestions import Vocabulary

_RULE = "forbidden-connection"


def forbidden_connections(base: Base, knowledge: Knowledge, rules: Sequence[ForbidRule]) -> Iterator[Finding]:
    """A finding for each file that makes a forbidden connection, and for each entry that declares one."""
    pairs = forbidden_pairs(rules, list(base.components), base.name)

    def finding(source: str, target: str, path: str, line: int, what: str, remedy: str) -> Finding:
        rule = pairs[source, target]
        # Where the decision is private, the public run does not find it, and must not give even its id.
        decision = note_behind(rule, knowledge)
        reason = f": “{decision.title}”" if decision else ""
        message = f"`{source}` {what}, but it must not talk to `{target}`{reason}"
        hint = f"{remedy}, or change the rule in {relative_path(rule.file, knowledge.root)}:{rule.line}."
        if decision:
            hint += f" The decision is in {knowledge.base_of[decision].reported_path(decision.path)}."
        return Finding(_RULE, path, line, f"{source} -> {target}", message, hint, source)

    def is_breach(evidence: Evidence) -> bool:
        targets = (evidence.target,) if evidence.kind is EvidenceKind.SERVICE else evidence.requires
        return bool(targets) and all((evidence.source, target) in pairs for target in targets)

    for place in filter(is_breach, base.code.evidence):
        yield finding(
            place.source, place.target, place.path, place.line, place.description, "Remove this use"
        )
    for component in base.components.values():
        for entry in component.talks_to:
            if (entry.source, entry.target) in pairs:
                details = component.path, entry.line, "declares a connection", "Remove the entry"
                yield finding(entry.source, entry.target, *details)


def faulty_rules(knowledge: Knowledge, rules: Sequence[ForbidRule]) -> Iterator[Finding]:
    """Reports the rules that could never be broken, or whose decision is missing or no longer in force."""
    is_damaged = any(base.architecture and base.architecture.is_damaged for base in knowledge.bases)
    for rule in rules:
        path = relative_path(rule.file, knowledge.root)
        if not is_damaged:
            yield from _unmatched_names(rule, path, knowledge.bases)
        if rule.because:
            yield from _faulty_reason(rule, path, knowledge)


def _unmatched_names(rule: ForbidRule, path: str, bases: Sequence[Base]) -> Iterator[Finding]:
    known = Vocabulary(name for base in bases for name in base.components)
    unmatched = [
        pattern
        for pattern in (*rule.sources, *rule.targets)
        if not any(selected([Pattern(pattern.glob)], base.components, base.name) for base in bases)
    ]
    for pattern in unmatched:
        message = f"`{pattern.text}` in `forbid` matches no component"
        hint = known.hint(pattern.glob, "Write a component's name or a pattern of names, not a path.")
        yield Finding("unknown-component", path, pattern.line, pattern.text, message, hint)
    if not (unmatched or any(forbidden_pairs([rule], list(base.components), base.name) for base in bases)):
        message = "this entry of `forbid` matches no two components of one map"
        hint = 'Check `from` and `to`. An exclusion needs a pattern before it, as in ["*", "!api"].'
        yield Finding("unknown-component", path, rule.line, "forbid", message, hint)


def _faulty_reason(rule: ForbidRule, path: str, knowledge: Knowledge) -> Iterator[Finding]:
    line, note = rule.because_line, note_behind(rule, knowledge)
    if not note:
        ids = Vocabulary(note.id for note in knowledge.base_of if note.type == "decision")
        hint = ids.hint(rule.because, "Give the id of a decision, or remove `because`.")
        message = f"`because` names `{rule.because}`, which is no decision"
        yield Finding("missing-note", path, line, rule.because, message, hint)
    elif note.type != "decision":
        message = f"`because` names `{note.id}`, which is not a decision"
        # With a subject of its own, this is never published as the finding above for a private note.
        yield Finding("missing-note", path, line, note.path, message, "Give the id of a decision.")
    elif note.is_superseded:
        hint = "Name the decision that replaced it, or remove the rule."
        yield Finding("links-to-superseded", path, line, note.id, f"`{note.id}` is superseded", hint)


def note_behind(rule: ForbidRule, knowledge: Knowledge) -> Note | None:
    """The note that `because` names. Where several bases have the id, it is that of the components."""
    if not rule.because:
        return None
    homes = (base for base in knowledge.bases if selected(rule.sources, base.components, base.name))
    notes = (knowledge.resolver.note(rule.because, base) for base in homes)
    return knowledge.find(rule.because) or next(filter(None, notes), None)


def without_repeats(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """The findings less each `undeclared-connection` that is reported as forbidden at the same level."""
    forbidden = {(f.base, f.subject, f.severity) for f in findings if f.rule == _RULE}
    return tuple(
        finding
        for finding in findings
        if finding.rule != "undeclared-connection"
        or (finding.base, finding.subject, finding.severity) not in forbidden
    )
