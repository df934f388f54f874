"""Reads the kb folder."""

import posixpath
import re
import unicodedata

from msgspec.structs import replace

from ...._model.body import Body
from ...._model.findings import Finding, Severity
from ...._model.nodes import Link
from ...._model.notes import FOLDERS, Group, Note, Notebook
from ...._model.status import STATUSES, closest_status, read_status
from ...._model.suggestions import Vocabulary
from ...._repo.problems import Problems, UnreadableError
from ...._repo.text import MARKDOWN_SUFFIXES, files_ending
from ...privacy.notes import find_private
from ...yaml.fields import Fields, fold_key
from ...yaml.nodes import Items, scalars_in
from ..folder_format import BaseSource
from ..note_files import Content, parse_note, privacy_of, read_date, read_files, reading_order, stem

_COMMON_KEYS = ("id", "type", "owner", "reviewed", "component", "describes")
_DECISION_KEYS = ("status", "superseded-by")
# Teams keep a README, or a file such as _template.md, beside their notes.
_ASIDE = re.compile(r"(?:^|/)(?:README\.[^./]+|_[^/]*)$")
_TYPES = {folder: type_ for type_, folder in FOLDERS.items()}


def read_notebook(source: BaseSource, folder: str) -> Notebook:
    paths = files_ending(source.tree.files, folder, MARKDOWN_SUFFIXES)
    asides = {path: _aside(path) for path in paths if _ASIDE.search(path)}
    try:
        results = read_files(source, _read_note, {path: (folder,) for path in paths if path not in asides})
    except UnreadableError as error:
        return Notebook.refused(error.finding(folder, "kb"))
    private = find_private(source, [note for note, _ in results])
    notes = [private.marked(note) for note, _ in results]
    findings = [*asides.values(), *private.findings, *(finding for _, found in results for finding in found)]
    findings = _with_supersedes_hints(findings, [note for note in notes if not note.is_private])
    index = next((note for note in notes if note.type == "index"), None)
    listed = sorted((note for note in notes if note is not index), key=reading_order)
    filled = {note.group for note in listed if not note.is_private}
    groups = tuple(Group(name, name.capitalize(), name == "decisions") for name in _TYPES if name in filled)
    return Notebook(folder, index, tuple(listed), groups, tuple(findings), is_opt_in=private.is_opt_in)


def _with_supersedes_hints(findings: list[Finding], notes: list[Note]) -> list[Finding]:
    """Other tools name the old decision in the new one. Here that leaves the old one in force."""
    hints = {}
    for note in (candidate for candidate in notes if "supersedes" in candidate.lines):
        names = {link.target.lstrip("0") for link in note.supersedes}
        named = [
            other
            for other in notes
            if other.number and names & {other.id.lstrip("0"), other.number.lstrip("0")}
        ]
        hint = "Name this decision in the `superseded-by` of the one that it replaces."
        if old := next((other for other in named if not other.is_superseded), None):
            hint = (
                f"`{old.id}` is still {old.status or 'in force'}. In {old.path}, write `status: superseded` "
                f"and `superseded-by: {note.id}`. Then remove this key."
            )
        elif named:
            hint = f"Remove it: `{named[0].id}` already names its successor."
        hints["unknown-key", note.path, note.lines["supersedes"]] = hint
    return [
        replace(e, hint=hints[key]) if (key := (e.rule, e.path, e.line)) in hints else e for e in findings
    ]


def _name(path: str) -> str:
    return stem(posixpath.basename(path))


def _from_path(path: str, folder: str, body: Body, type_: str = "") -> Note:
    """A note with only what its path and text give."""
    name, subfolders = _name(path), path.removeprefix(f"{folder}/").lower().split("/")[:-1]
    if not subfolders and name.lower() == "index":
        return Note("index", path, "index", body.title.text if body.title else "Knowledge base", body)
    group = subfolders[0] if subfolders and subfolders[0] in _TYPES else FOLDERS.get(type_, "concepts")
    type_ = type_ or _TYPES[group]
    number = re.match(r"([0-9]+)-", name) if type_ == "decision" else None
    title = body.title.text if body.title else name
    return Note(name, path, type_, title, body, group, f"{group}/{name}", number=number[1] if number else "")


def _aside(path: str) -> Finding:
    message = "a README, or a file whose name starts with `_`, is not a note and is not published"
    hint = "If it is meant as one, give it a name in kebab-case."
    return Finding("misplaced", path, 1, _name(path), message, hint, level=Severity.INFO)


def _read_note(content: Content, path: str, folder: str) -> tuple[Note, list[Finding]]:
    problems = Problems(path, _name(path))
    document = parse_note(content, problems, (*_COMMON_KEYS, *_DECISION_KEYS))
    note = _from_path(path, folder, document.body)
    if note.type == "index":
        note = replace(note, is_damaged=document.is_damaged)
    elif document.fields:
        note = _from_fields(document.fields, path, folder, document.body)
    else:
        if not document.is_damaged:
            lines = f"`---`, `id: {note.id}`, `type: {note.type}`, `owner: <who>`, `---`"
            problems.add("frontmatter", 1, "the note has no frontmatter", f"Start it with the lines {lines}.")
        note = replace(note, is_damaged=True)
    return replace(note, privacy=privacy_of(content, problems).privacy), problems.findings


def _from_fields(fields: Fields, path: str, folder: str, body: Body) -> Note:
    note = _from_path(path, folder, body, _type(fields))
    typed_id = _required(fields, "id", note.id)
    _check_name(note, typed_id, fields)
    is_decision = note.type == "decision"
    if not is_decision:
        for key in fields.values.keys() & _DECISION_KEYS:
            hint = "Remove it, or make the note a decision."
            fields.report("unknown-key", key, f"`{key}` is only read in a decision", hint)
    lines, supersedes = {key: span.line for key, span in fields.key_spans.items()}, []
    for line, (key, value) in fields.unknown.items():
        if fold_key(key) == "supersedes":
            lines["supersedes"] = line
            supersedes = [
                Link("wiki", scalar.text.strip("[] "), "", "", line) for scalar in scalars_in(value)
            ]
    return replace(
        note,
        supersedes=tuple(supersedes),
        aliases=(typed_id,) if typed_id not in ("", note.id) else (),
        owners=_owners(fields),
        reviewed=read_date(fields, "reviewed"),
        component=fields.text("component"),
        describes=fields.patterns("describes"),
        status=_status(fields) if is_decision else "",
        superseded_by=_successor(fields) if is_decision else "",
        lines=lines,
        is_damaged=bool(fields.misread),  # Last, once every value has been read.
    )


def _required(fields: Fields, key: str, example: str) -> str:
    value = fields.text(key)
    if not value and key not in fields.misread:
        line = fields.line_of(key) if key in fields.values else 1
        fields.problems.add("frontmatter", line, f"the note has no `{key}`", f"Add `{key}: {example}`.")
    return value


def _type(fields: Fields) -> str:
    typed = _required(fields, "type", " | ".join(FOLDERS))
    if typed and typed.lower() not in FOLDERS:
        hint = Vocabulary(FOLDERS).hint(typed, "The types are concept, decision and guide.")
        fields.report("frontmatter", "type", f"`{typed}` is not a type of note", hint)
    return typed.lower() if typed.lower() in FOLDERS else ""


def _owners(fields: Fields) -> tuple[str, ...]:
    if isinstance(fields.values.get("owner"), Items) and (owners := fields.texts("owner")):
        return tuple(owner.text for owner in owners)
    return tuple(filter(None, [_required(fields, "owner", "<who keeps it current>")]))


def _check_name(note: Note, typed_id: str, fields: Fields) -> None:
    words = note.id.split("-")
    if typed_id and unicodedata.normalize("NFC", typed_id) != note.id:
        message = f"the id `{typed_id}` is not the file's name, `{note.id}`"
        fields.report("frontmatter", "id", message, f"Write `id: {note.id}`, or rename the file.")
    elif note.id != note.id.lower() or not all(_is_word(word) for word in words):
        suggestion = "-".join(re.findall(r"[^\W_]+", note.id.lower()))
        hint = f"Rename the file and its id, for instance to `{suggestion}`."
        fields.report("frontmatter", "id", f"the id `{note.id}` is not in kebab-case", hint)
    if note.type == "decision" and not note.number:
        hint = f"Name the file and its id like `0007-{note.id}`."
        fields.report("frontmatter", "id", f"the decision `{note.id}` has no number", hint)


def _is_word(text: str) -> bool:
    return bool(text) and all(unicodedata.category(character)[0] in "LMN" for character in text)


def _status(fields: Fields) -> str:
    typed = _required(fields, "status", "accepted")
    status = read_status(typed)
    if typed and typed.lower() not in STATUSES and (meant := closest_status(status)):
        hint = f"Did you mean `{meant}`?"
        fields.report("decision-status", "status", f"`{typed}` is not a known status", hint)
    return status


def _successor(fields: Fields) -> str:
    node = fields.values.get("superseded-by")
    # YAML reads `[[id]]` as a list within a list.
    while isinstance(node, Items) and len(node.items) == 1:
        node = node.items[0]
    return fields.scalar(node, "superseded-by").removeprefix("[[").removesuffix("]]") if node else ""
