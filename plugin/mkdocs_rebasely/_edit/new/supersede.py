"""Marks a decision as superseded, and checks that it and its successor then read as they should."""

from pathlib import Path

from ..._model.base import Base
from ..._model.files import relative_path
from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.span import Span
from ..._read.formats.status.words import is_status_label
from ..._write.markdown.syntax import escape_inline, link
from ..plan import EditPlan
from ..source_file import SourceFile
from ..yaml_editor import YamlEditor
from .status_field import BADGE, find_field


def record_link(title: str, file: Path, source: Path) -> str:
    return link(escape_inline(title), relative_path(file, source.parent))


def supersede(plan: EditPlan, base: Base, old: Note, new_base: Base, new: Note) -> None:
    """Plans the edit that marks `old`, a decision of `base`, as superseded. Raises `UsageError`."""
    path, new_file = base.root / old.path, new_base.root / new.path
    file, line = plan.read(path), old.line_of("status")
    if base.format.has_fixed_layout:
        plan.write(path, _with_key(file, old, new.id if new_base is base else new_base.qualified(new.id)))
    elif line > 1:
        # A private record's title must not come to stand in a public one.
        successor = record_link(new.number if new.is_private else new.title, new_file, path)
        edit = _in_frontmatter if line < old.body.first_line else _in_text
        plan.write(path, edit(file, old, successor))
    # A record with no status needs no edit, since the new one says what it supersedes.


def refuse_misread(after: Knowledge, base: Base, old: Note, new_file: Path) -> None:
    """Raises `UsageError` unless the old decision reads as before, but superseded by the new one."""
    for note, later in after.base_of.items():
        if (later.name, note.path) == (base.name, old.path) and note.title == old.title:
            successor = after.successors.get(note)
            if successor and after.base_of[successor].root / successor.path == new_file:
                return
    raise UsageError(
        f"{base.root / old.path}:{old.line_of('status')}: the status can't be edited "
        "so that it reads as superseded. Give it a plain line such as `Status: Accepted`, and run this again."
    )


def _with_key(file: SourceFile, old: Note, successor: str) -> SourceFile:
    editor = YamlEditor(file, is_frontmatter=True)
    statuses = dict.fromkeys(editor.texts(["status"]), "superseded")
    if not (editor.replace([(["status"], statuses)]) and editor.add(["superseded-by"], successor)):
        raise UsageError(
            f"{old.path}:{old.line_of('status')}: the frontmatter can't be edited. Give it a plain `status` "
            "line and no `superseded-by`, and run this again."
        )
    return editor.file


def _in_frontmatter(file: SourceFile, old: Note, successor: str) -> SourceFile:
    editor = YamlEditor(file, is_frontmatter=True)
    key = file.lines[old.line_of("status") - 1].partition(":")[0].strip(" \"'")
    keys = [key if is_status_label(key) else "status"]
    editor.replace([(keys, {status: _superseded(status, successor) for status in editor.texts(keys)})])
    return editor.file


def _in_text(file: SourceFile, old: Note, successor: str) -> SourceFile:
    line = old.line_of("status")
    field = find_field(file, old, line)
    badges = list(BADGE.finditer(field.value))
    badge = next((found for found in badges if "status" in found[0].lower()), BADGE.match(field.value))
    if not badge:
        text = field.with_value(_superseded(field.value, successor))
    else:
        # A badge would go on showing the old status, so words take its place.
        rest = f"{field.value[: badge.start()]}{field.value[badge.end() :].lstrip()}".strip()
        status = f"{'' if field.has_label else 'Status: '}Superseded by {successor}"
        if rest.startswith("#"):
            text = f"{field.with_value(rest)}\n\n{status}\n"
        else:
            text = field.with_value(f"{status}; {rest}" if rest else status)
    return file.edited([(Span(line, 0, line, len(file.lines[line - 1])), text)])


def _superseded(status: str, successor: str) -> str:
    """The new status. What the old one said beyond its one word is kept."""
    verb = "superseded" if status[:1].islower() else "Superseded"
    return f"{verb} by {successor}" + (f"; before that: {status}" if len(status.split()) > 1 else "")
