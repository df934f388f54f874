"""Mends the patterns, links and paths of notes and pages whose files or symbols git saw move."""

from collections.abc import Collection
from itertools import chain

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.knowledge import Knowledge
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.references import DeadReference, by_finding
from ..._model.resolver import moved_target
from ..freshness import why_not_to_edit
from ..links import follow, retarget_all
from ..plan import EditPlan, changed_meanwhile
from ..source_file import SourceFile
from ..yaml_editor import YamlEditor

_MENDED = ("describes", "missing-symbol", "moved-code", "missing-file", "dead-reference")


def fix_notes(plan: EditPlan, knowledge: Knowledge, base: Base, findings: Collection[Finding]) -> None:
    reported = {(finding.rule, finding.path) for finding in findings}
    dead = {(found.path, found.line, found.subject) for found in findings if found.rule == "dead-reference"}
    for note in base.notes_with_index:
        path = base.reported_path(note.path)
        rules = {rule for rule in _MENDED if (rule, path) in reported}
        if note.is_damaged or not rules:
            continue
        replaced, added = _new_patterns(note, base, rules)
        links = {} if base is knowledge.checked else _new_links(note, base, knowledge, rules)
        references = _moved_references(note, base, dead)
        if not (replaced or added or links or references):
            continue
        if not _has_only_moved(note, base) and (reason := why_not_to_edit(note, base)):
            plan.left.append(f"{path} was left alone, since an edit would mark it fresh. {reason}")
            continue
        file = plan.read(base.root / note.path)
        if not all(_stands_in(file, reference) for reference in references):
            raise changed_meanwhile(base.root / note.path)
        edits = {edit: link for link, edit in retarget_all(file, note.body, links)}
        file = file.edited(chain(edits, map(follow, references)))
        # Half of the edit would mark the note fresh, and leave the other half of its code unwatched.
        if not (edited := _with_patterns(file, replaced, added)):
            plan.left.append(f"{path} was left alone, since its `describes` can only be edited by hand.")
            continue
        plan.write(base.root / note.path, edited)
        changed = {link.target: links[link] for link in edits.values()} | replaced
        changed |= {reference.text: reference.replacement for reference in references}
        plan.done += (f"{path}: `{old}` is now `{new}`." for old, new in changed.items())
        plan.done += (f"{path}: it now describes `{new}` too." for new in added)


def _new_patterns(note: Note, base: Base, rules: Collection[str]) -> tuple[dict[str, str], list[str]]:
    """The new text of each pattern whose code has moved, and the patterns to add."""
    replaced: dict[str, str] = {}
    for pattern in note.describes:
        rule = "missing-symbol" if base.files.matching(pattern) else "describes"
        if rule in rules and (moved := base.moves.followed(pattern, note)):
            replaced[pattern.text] = moved.text
    added: dict[str, None] = {}
    for departure in base.moves.departures.get(note.path, ()):
        if departure.is_certain and "moved-code" in rules:
            pattern, targets = departure.pattern, list(departure.targets)
            if not base.files.matching(pattern) and pattern.text not in replaced:
                replaced[pattern.text] = targets.pop(0)
            added |= dict.fromkeys(targets)
    return replaced, [path for path in added if path not in replaced.values()]


def _with_patterns(file: SourceFile, replaced: dict[str, str], added: list[str]) -> SourceFile | None:
    """The file with its `describes` edited, or None if any of the edits can't be made.

    With nothing to edit, the frontmatter need not be valid.
    """
    if not (replaced or added):
        return file
    editor = YamlEditor(file, is_frontmatter=True)
    is_edited = not replaced or editor.replace([(["describes"], replaced)])
    return editor.file if is_edited and (not added or editor.extend(["describes"], added)) else None


def _new_links(note: Note, base: Base, knowledge: Knowledge, rules: Collection[str]) -> dict[Link, str]:
    return {
        link: new
        for link, target in knowledge.targets(note).items()
        if ("missing-symbol" if target else "missing-file") in rules
        and link.kind != "wiki"
        and (new := moved_target(link, note, base))
    }


def _moved_references(
    note: Note, base: Base, reported: Collection[tuple[str, int, str]]
) -> list[DeadReference]:
    """The references that have a replacement, and whose finding's path, line and subject are `reported`."""
    path = base.reported_path(note.path)
    return [
        reference
        for group in by_finding(base.dead_references.get(note.path, ()))
        if group[0].replacement and (path, group[0].span.line, group[0].text) in reported
        for reference in group
    ]


def _stands_in(file: SourceFile, reference: DeadReference) -> bool:
    return reference.span.line <= len(file.lines) and file.at(reference.span) == reference.typed


def _has_only_moved(note: Note, base: Base) -> bool:
    """Whether a note is stale only because its code has a new place."""
    freshness = base.freshness(note)
    if not freshness or freshness.state != "stale":
        return False
    counting = (change for change in freshness.files if not change.minor_because)
    return note.path in base.moves.unchanged or all(change.is_only_moved for change in counting)
