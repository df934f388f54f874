"""Plans a new decision record, in the style of the latest one in its folder."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from ..._model.base import Base
from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.nodes import Heading
from ..._model.notes import Note
from ..._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from ..._read.formats.status.words import is_status_label
from ..._repo.tree import WorkTree
from ..._write.markdown.syntax import blocks, escape_inline
from ..numbered_titles import title_prefix
from ..plan import EditPlan
from ..source_file import SourceFile
from .index import extend_list
from .note import NoteRequest, next_number, team_outline
from .status_field import cells, find_field, is_date_label
from .supersede import record_link

_TABLE_START = "| | |\n|---|---|\n"


def plan_record(plan: EditPlan, knowledge: Knowledge, base: Base, request: NoteRequest) -> str:
    """Plans the record's file, and returns its path. Raises `UsageError`."""
    if request.type != "decision" or request.describes or request.component or request.owner:
        raise UsageError("A folder of decision records takes only `new decision TITLE [--supersedes ID]`.")
    records, old = _series(base, request.supersedes), request.supersedes
    # What a private record says must not show in a public one, so it gives only its number.
    models = [record for record in records if not record.is_private] or records[-1:]
    latest, folder = models[-1], posixpath.dirname(records[-1].path)
    name, prefix = _next_name(
        latest, next_number(base.root / folder, _last_number(base, records)), request.name
    )
    path, title = posixpath.join(folder, name), prefix + request.title
    own = team_outline(WorkTree(base.root), folder or ".")
    supersedes = ""
    if old and not (old.is_private and old.line_of("status") > 1):
        old_file = knowledge.base_of[old].root / old.path
        label = (old.number or "an earlier record") if old.is_private else old.title
        supersedes = f"Supersedes {record_link(label, old_file, base.root / path)}"
    frontmatter, fields, status = _status_and_date(plan.read(base.root / latest.path), latest, request.status)
    text = blocks(frontmatter, request.heading(prefix), fields, status, supersedes, own or _outline(models))
    plan.create(base.root / path, SourceFile(f"{text}\n".encode()))
    if index := base.index:
        index_file = base.root / index.path
        file, line = plan.read(index_file), record_link(title, base.root / path, index_file)
        plan.write(index_file, extend_list(file, index, knowledge, records.__contains__, line) or file)
    return path


def _series(base: Base, old: Note | None) -> list[Note]:
    """The records beside the superseded one, else in the current folder, else in the fullest. Latest last."""
    folders: dict[str, list[Note]] = {}
    for note in base.notes:
        if note.type == "decision" and not note.is_damaged:
            folders.setdefault(posixpath.dirname(note.path), []).append(note)
    if not folders:
        raise UsageError("There is no record whose style to follow. Write the first one by hand.")
    here = (base.root / old.path).parent if old and old in base.notes else Path.cwd().resolve()
    chosen = max(folders, key=lambda folder: (base.root / folder == here, len(folders[folder])))
    return sorted(folders[chosen], key=lambda note: (int(note.number or 0), bool(_dated(note)), note.path))


def _last_number(base: Base, records: list[Note]) -> str:
    """The number that the new record follows.

    It is the highest of all folders if no two records share a number, or else the last of `records`.
    """
    numbers = [note.number for note in base.notes if note.number]
    is_one_series = records[-1].number and len(set(map(int, numbers))) == len(numbers)
    return max(numbers, key=int) if is_one_series else records[-1].number


def _dated(note: Note) -> re.Match[str] | None:
    return DATED_NAME.match(posixpath.basename(note.path))


def _next_name(latest: Note, number: str, words: str) -> tuple[str, str]:
    """The new record's file name, and the start of its title."""
    name, suffix = posixpath.splitext(posixpath.basename(latest.path))
    if dated := _dated(latest):
        start = f"{date.today():{'%Y-%m-%d' if '-' in dated[0] else '%Y%m%d'}}-"
    elif numbered := NUMBERED_NAME.match(name):
        start = name[: numbered.start(1)] + number + (name[numbered.end(1) : numbered.end(1) + 1] or "-")
    else:
        start = ""
    words = words.replace("-", "_") if "_" in name and "-" not in name[len(start) :] else words
    return start + words + suffix, title_prefix(latest, number)


def _status_and_date(file: SourceFile, latest: Note, status: str) -> tuple[str, str, str]:
    """The frontmatter, the fields below the title and the Status section, as far as the latest has each."""
    header, fields, section = [], [], ""
    status_line = latest.line_of("status")
    end = min((heading.span.line for heading in _sections(latest)), default=len(file.lines) + 1)
    for number, line in enumerate(file.lines, 1):
        if number == status_line > 1:
            written = _status_like(file, latest, status, is_in_section=number >= end)
        elif number < end and (field := find_field(file, latest, number, is_date_label)).has_label:
            written = "" if field.header_line else field.alone(str(date.today()))
        else:
            continue
        if number < latest.body.first_line:
            header.append(written)
        elif number >= end:
            is_heading = line.startswith("#")
            section = written if is_heading else f"{_heading_above(latest, number)}\n\n{written}"
        elif written:
            fields.append(written)
    if status_line == 1:
        section = f"## Status\n\n{status.capitalize()}"
    frontmatter = "\n".join(["---", *header, "---"]) if header else ""
    return frontmatter, _joined(fields), section


def _status_like(file: SourceFile, latest: Note, status: str, *, is_in_section: bool) -> str:
    """A status in the style of the latest record's, but in words where that has a badge."""
    field = find_field(file, latest, latest.line_of("status"))
    status = status if field.value.lstrip("\"'*_")[:1].islower() else status.capitalize()
    if field.header_line:
        header, rule = file.lines[field.header_line - 1 : field.header_line + 1]
        names = [cell.value for cell in cells(header)]
        row = (status if is_status_label(n) else str(date.today()) if is_date_label(n) else "" for n in names)
        return f"{header}\n{rule}\n| {' | '.join(row)} |"
    if not (field.has_label or is_in_section):
        return f"Status: {status}"
    written = field.alone(status)
    return _joined([written]) if is_in_section else written


def _joined(fields: list[str]) -> str:
    """The fields as one text: a list if they are bullets, a table if they are rows, or else paragraphs."""
    are_rows = bool(fields) and all("|" in field and "\n" not in field for field in fields)
    if are_rows:
        return _TABLE_START + "\n".join(fields)
    return ("\n" if all(re.match(r"\s*[-+*] ", field) for field in fields) else "\n\n").join(fields)


def _heading_above(note: Note, line: int) -> str:
    heading = [heading for heading in _sections(note) if heading.span.line <= line][-1]
    return f"{'#' * heading.level} {escape_inline(heading.text)}"


def _sections(note: Note) -> Iterator[Heading]:
    return (
        block for block in note.body.blocks if isinstance(block, Heading) and block is not note.body.title
    )


def _outline(records: list[Note]) -> str:
    """The headings of the latest record that the one before it has too, since the rest are its own."""
    latest = records[-1]
    if latest.is_private:
        return ""
    earlier = {heading.text for note in records[-2:-1] for heading in _sections(note)}
    above_status = [heading for heading in _sections(latest) if heading.span.line <= latest.line_of("status")]
    headings = [
        heading
        for heading in _sections(latest)
        if heading not in above_status[-1:] and not is_status_label(heading.text.partition(":")[0])
    ]
    shared = [heading for heading in headings if heading.text in earlier] or headings
    return blocks(*(f"{'#' * heading.level} {escape_inline(heading.text)}" for heading in shared))
