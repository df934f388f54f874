"""Plans a new decision record, in the style of the latest one in its folder."""

import posixpath
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from .._model.base import Base
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.nodes import Heading
from .._model.notes import Note
from .._model.span import Span
from .._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from .._repo.tree import WorkTree
from .._write.markdown.syntax import blocks, escape_inline, link
from .index import extend_list
from .new_note import NoteRequest, team_outline
from .numbered_titles import title_prefix
from .plan import EditPlan
from .source_file import SourceFile
from .yaml_editor import YamlEditor

# A field may be a plain or bold line, a bullet, a heading or a row. A value may also fill its own line.
_FIELD = re.compile(
    r"(?P<before>[\W_]*?(?P<key>status|date)[*_ ]*[:|][*_]*[ |]*|\s*(?:[-+*] +)?)"
    r"(?P<value>.*?)(?P<after>[ |]*)",
    re.IGNORECASE,
)
_TABLE_START = "| | |\n|---|---|\n"


def plan_record(plan: EditPlan, knowledge: Knowledge, base: Base, request: NoteRequest) -> str:
    """Returns the record's path. Raises `UsageError`."""
    if request.type != "decision" or request.describes or request.component or request.owner:
        raise UsageError("A folder of decision records takes only `new decision TITLE [--supersedes ID]`.")
    records, old = _series(base, request.supersedes), request.supersedes
    latest, folder = records[-1], posixpath.dirname(records[-1].path)
    name, prefix = _next_name(latest, request.name)
    path, title = posixpath.join(folder, name), prefix + request.title
    own = team_outline(WorkTree(base.root), folder or ".")
    supersedes = f"Supersedes {_link(old.title, old.path, path)}" if old else ""
    frontmatter, fields, status = _status_and_date(
        plan.read(base.root / latest.path), latest, "accepted" if old else "proposed"
    )
    text = blocks(frontmatter, request.heading(prefix), fields, status, supersedes, own or _outline(records))
    plan.create(base.root / path, SourceFile(f"{text}\n".encode()))
    if old:
        _supersede(plan, base.root / old.path, old, _link(title, path, old.path))
    if index := base.index:
        file, line = plan.read(base.root / index.path), _link(title, path, index.path)
        plan.write(
            base.root / index.path, extend_list(file, index, knowledge, records.__contains__, line) or file
        )
    return path


def _series(base: Base, old: Note | None) -> list[Note]:
    """The records beside the superseded one, else in the current folder, else in the fullest. Latest last."""
    folders: dict[str, list[Note]] = {}
    for note in (each for each in base.notes if each.type == "decision" and not each.is_damaged):
        folders.setdefault(posixpath.dirname(note.path), []).append(note)
    if not folders:
        raise UsageError("There is no record whose style to follow. Write the first one by hand.")
    here = (base.root / old.path).parent if old else Path.cwd().resolve()
    chosen = max(folders, key=lambda each: (base.root / each == here, len(folders[each])))
    return sorted(folders[chosen], key=lambda each: (int(each.number or 0), bool(_dated(each)), each.path))


def _dated(note: Note) -> re.Match[str] | None:
    return DATED_NAME.match(posixpath.basename(note.path))


def _next_name(latest: Note, words: str) -> tuple[str, str]:
    """The new record's file name, and the start of its title."""
    name, suffix = posixpath.splitext(posixpath.basename(latest.path))
    number = str(int(latest.number or 0) + 1).zfill(len(latest.number))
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
    end = min((each.span.line for each in _sections(latest)), default=len(file.lines) + 1)
    for number, line in enumerate(file.lines, 1):
        field = _field(line)
        is_status = number == status_line > 1
        if not is_status and not (number < end and (field["key"] or "").lower() == "date"):
            continue
        is_lower = field["value"].lstrip("\"'*_")[:1].islower()
        value = (status if is_lower else status.capitalize()) if is_status else str(date.today())
        written = field["before"] + value + field["after"].rstrip()
        if number < latest.body.first_line:
            header.append(written)
        elif number < end:
            fields.append(written)
        else:
            section = written if line.startswith("#") else f"## Status\n\n{written}"
    if status_line == 1:
        section = f"## Status\n\n{status.capitalize()}"
    is_one_block = all(re.match(r"\s*(?:[-+*] |\|)", each) for each in fields)
    joined = ("\n" if is_one_block else "\n\n").join(fields)
    frontmatter = "\n".join(["---", *header, "---"]) if header else ""
    return frontmatter, _TABLE_START * joined.startswith("|") + joined, section


def _field(line: str) -> re.Match[str]:
    field = _FIELD.fullmatch(line)
    assert field, "Each part of the pattern may be empty."
    return field


def _sections(note: Note) -> Iterator[Heading]:
    return (each for each in note.body.blocks if isinstance(each, Heading) and each is not note.body.title)


def _outline(records: list[Note]) -> str:
    """The headings of the latest record that the one before it has too, since the rest are its own."""
    earlier = {each.text for note in records[-2:-1] for each in _sections(note)}
    headings = [each for each in _sections(records[-1]) if not each.text.lower().startswith("status")]
    shared = [each for each in headings if each.text in earlier] or headings
    return blocks(*(f"{'#' * each.level} {escape_inline(each.text)}" for each in shared))


def _link(title: str, path: str, source: str) -> str:
    return link(escape_inline(title), posixpath.relpath(f"/{path}", f"/{posixpath.dirname(source)}"))


def _supersede(plan: EditPlan, path: Path, old: Note, successor: str) -> None:
    """A record with no status needs no edit, since the new one says what it supersedes."""
    file, line = plan.read(path), old.line_of("status")
    if 1 < line < old.body.first_line:
        editor = YamlEditor(file, is_frontmatter=True)
        editor.replace([(["status"], {e: _superseded(e, successor) for e in editor.texts(["status"])})])
        plan.write(path, editor.file)
    elif line > 1:
        field = _field(file.lines[line - 1])
        span = Span(line, field.start("value"), line, field.end("value"))
        plan.write(path, file.edited([(span, _superseded(field["value"], successor))]))


def _superseded(status: str, successor: str) -> str:
    """The new status. What the old one said beyond its one word is kept."""
    verb = "superseded" if status[:1].islower() else "Superseded"
    return f"{verb} by {successor}" + (f"; before that: {status}" if len(status.split()) > 1 else "")
