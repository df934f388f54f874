"""Reports accepted decisions that a change rewrites or deletes."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from .._model.base import Base
from .._model.comparison.normalized_text import normalized_text
from .._model.findings import Finding
from .._model.knowledge import Knowledge
from .._model.nodes import Link
from .._model.notes import Note
from .._model.status import was_accepted


def rewritten_decisions(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    if not base.changes:
        return
    accepted = f"the decision had been accepted by commit {base.changes.merge_base[:7]}"
    archive = base.format.archive_folder
    paths = map(PurePosixPath, base.files.paths if archive else ())
    archived = {path.name for path in paths if archive in path.parts}
    for change in base.changes.notes:
        old, new = change.old, change.new
        if not old or old.type != "decision" or old.is_damaged or not was_accepted(old.effective_status):
            continue
        if not new and PurePosixPath(old.path).name not in archived:
            hint = "Restore it. If it no longer holds, add a decision that supersedes it."
            yield old.finding("rewritten-decision", 1, f"{accepted}, and has been deleted since", hint)
        elif new and not new.is_damaged and not _says_the_same(old, new, base, knowledge):
            line = new.body.first_line + _lines_in_common(old.body.source, new.body.source)
            hint = "Restore its text, and say what is new in a decision that supersedes it."
            yield new.finding("rewritten-decision", line, f"{accepted}, and its text has changed since", hint)


def _says_the_same(old: Note, new: Note, base: Base, knowledge: Knowledge) -> bool:
    if _squeezed(old.body.source) == _squeezed(new.body.source):
        return True
    before, after = (
        normalized_text(note, keeps_status_in_text=base.format.has_status_in_text) for note in (old, new)
    )
    # Other checks demand that a link be mended once its target has moved.
    return before.text == after.text and all(
        was.written_target == link.written_target or not _leads_somewhere(was, new, base, knowledge)
        for was, link in zip(before.links, after.links, strict=True)
    )


def _leads_somewhere(link: Link, note: Note, base: Base, knowledge: Knowledge) -> bool:
    target = knowledge.resolver.target(link, note, base)
    if isinstance(target, Note) and link.fragment:
        return bool(target.body.heading(link.fragment))
    # Line numbers drift with the code.
    return bool(target) and not link.lines


def _lines_in_common(old: str, new: str) -> int:
    before, lines, at = _squeezed(old), new.rstrip().split("\n"), 0
    for index, line in enumerate(map(_squeezed, lines)):
        if not before.startswith(line, at):
            return index
        at += len(line)
    return len(lines) - 1


def _squeezed(text: str) -> str:
    return "".join(text.split())
