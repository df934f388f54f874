"""Follows a renamed decision in what other records say of it, such as "Superseded by ADR-0003"."""

import posixpath
import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.span import Span
from ..._read.formats.status.statements import statements, value_statement
from ..._read.formats.status.supersession import Claim, claims_in
from ..._read.formats.status.words import is_status_label
from ..._read.markdown.frontmatter import header_of, parse_document
from ..._read.yaml.nodes import Table, parse_yaml, scalars_in
from ..._repo.problems import Problems
from ..numbered_titles import padded_like
from ..plan import EditPlan
from ..source_file import Edit, SourceFile

_CLAIM_KEY = re.compile(r"super[sc]ede(?:s|d[-_ ]?by)", re.IGNORECASE)
_VERB = re.compile(r"super[sc]e|replaced|remplac|ersetzt|reemplaz|su[bs]+titu", re.IGNORECASE)


class ClaimMender(Struct, frozen=True):
    """Edits the claims that name a note by its number or its file's name, and so are no links."""

    plan: EditPlan
    knowledge: Knowledge
    note: Note
    old_name: str
    new_name: str
    new_number: str

    def mend(self) -> None:
        """Plans the edits to each record that names the renamed note. Raises `UsageError`."""
        base = self.knowledge.base_of[self.note]
        if not base.format.has_status_in_text:
            return
        rivals = (other for other in base.notes if other.number and other is not self.note)
        folders = {_folder(other) for other in rivals if int(other.number) == int(self.note.number or -1)}
        for other in base.notes:
            if other.is_damaged or (other.type != "decision" and not _VERB.search(other.body.source)):
                continue
            file = self.plan.read(base.root / other.path)
            # A number means the record in the same folder, or else the only one that has it.
            means_it = _folder(other) == _folder(self.note) or not folders
            claims = _claims(file, other, self.knowledge) if _VERB.search(file.text) else ()
            edits = [edit for claim in claims for edit in self._edits(file, claim, by_number=means_it)]
            self.plan.write(base.root / other.path, file.edited(edits))

    def _edits(self, file: SourceFile, claim: Claim, *, by_number: bool) -> Iterator[Edit]:
        if not (link := claim.other) or link.span.line:
            return
        if link.target.isdecimal():
            if not (by_number and self.new_number and int(link.target) == int(self.note.number or -1)):
                return
            old, new = link.target, padded_like(link.target, self.new_number)
        elif posixpath.basename(link.target).removesuffix(".md") == self.old_name:
            old, new = self.old_name, self.new_name
        else:
            return
        line = file.lines[claim.line - 1]
        verb = _VERB.search(line)
        # Neither a part of a date, nor of another name.
        token = re.compile(rf"(?<![\d.])(?<!\d[-/]){re.escape(old)}(?![\w/-]|\.\d| [A-Z][a-z]+ \d)")
        if found := token.search(line, verb.end() if verb else 0):
            yield Span(claim.line, found.start(), claim.line, found.end()), new


def _folder(note: Note) -> str:
    return posixpath.dirname(note.path)


def _claims(file: SourceFile, note: Note, knowledge: Knowledge) -> Iterator[Claim]:
    """The claims of supersession in a file, as it stands after the edits so far."""
    problems, (yaml, first_line) = Problems("", ""), header_of(file.text)
    header = parse_yaml(yaml, problems, first_line)
    if isinstance(header, Table):
        for key, node in header.values.items():
            if is_status_label(key) or _CLAIM_KEY.fullmatch(key):
                verb = "" if is_status_label(key) else key
                for value in (value for value in scalars_in(node) if value.text.strip()):
                    yield from claims_in(value_statement(value.line, f"{verb} {value.text}"))
    body = parse_document(file.text, problems, syntax=knowledge.base_of[note].format.syntax).body
    for statement in statements(body):
        label, *rest = re.split(r"[:：]\s*", statement.text, maxsplit=1)
        yield from claims_in(
            replace(statement, text=rest[0]) if rest and is_status_label(label) else statement
        )
