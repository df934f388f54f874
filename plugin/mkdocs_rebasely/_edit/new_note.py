"""Plans a new note in a .rebasely folder."""

import posixpath

from msgspec import Struct

from .._init.rendering import render
from .._model.base import Base
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.notes import FOLDERS, Note
from .._model.patterns import Pattern
from .._model.suggestions import Vocabulary
from .._read.linked.described_symbols import find_missing
from .._read.markdown.frontmatter import parse_document
from .._repo.cache import BuildCache
from .._repo.codeowners import code_owner
from .._repo.problems import Problems, UnreadableError
from .._repo.text import read_text
from .._repo.tree import WorkTree
from .._write.markdown.syntax import escape_inline, heading
from .ids import kebab_case
from .index import extend_list, start_list
from .numbered_titles import title_prefix
from .plan import EditPlan
from .source_file import SourceFile
from .yaml_editor import YamlEditor


class NoteRequest(Struct, frozen=True):
    type: str
    title: str
    describes: tuple[str, ...]
    component: str
    owner: str
    supersedes: Note | None = None

    @property
    def name(self) -> str:
        """Its id, without a number. Raises `UsageError`."""
        if name := kebab_case(self.title):
            return name
        raise UsageError("The title needs a letter or a digit, since the note's id is made from it.")

    def heading(self, prefix: str) -> str:
        return heading(1, escape_inline(prefix + self.title).strip())


def plan_note(plan: EditPlan, knowledge: Knowledge, base: Base, request: NoteRequest) -> str:
    """Returns the note's path. Raises `UsageError`."""
    tree, folder = WorkTree(base.root), _folder(base, request.type)
    number, prefix = _next_number(base) if request.type == "decision" else ("", "")
    id_ = "-".join(filter(None, (number, request.name)))
    if other := knowledge.resolver.note(id_, base):
        raise UsageError(f"`{id_}` is already the id of {other.path}. Choose another title.")
    path, describes = f"{folder}/{id_}.md", _describes(tree, base, request)
    status = ("accepted" if request.supersedes else "proposed") if number else ""
    text = render(
        "new-note.md",
        id=id_,
        request=request,
        owner=request.owner or _owner(tree, [*base.files.select(describes)[:1], path]),
        status=status,
        describes=[each.text for each in describes],
        heading=request.heading(prefix),
        outline=team_outline(tree, folder),
    )
    plan.create(base.root / path, SourceFile(text.encode()))
    if request.supersedes:
        _supersede(plan, base, request.supersedes, id_)
    if index := base.index:
        file, link = plan.read(base.root / index.path), f"[[{id_}]]"
        listed = extend_list(file, index, knowledge, lambda each: each.type == request.type, link)
        title = FOLDERS[request.type].capitalize()
        plan.write(base.root / index.path, listed or start_list(file, index, title, link))
    return path


def team_outline(tree: WorkTree, folder: str) -> str:
    """What stands below the title of the folder's `_template.md`, if it has one. Raises `UsageError`."""
    if (path := posixpath.normpath(f"{folder}/_template.md")) not in tree.files:
        return ""
    try:
        body = parse_document(read_text(tree, path), Problems(path, "")).body
    except UnreadableError as error:
        raise UsageError(f"{path}:{error.line}: {error.message}. {error.hint}") from error
    start = body.title.span.end_line - body.first_line + 1 if body.title else 0
    return "\n".join(body.source.split("\n")[start:]).strip("\n")


def _folder(base: Base, type_: str) -> str:
    """The folder for a type of note, in the letter case that it already has."""
    usual = f"{base.notebook.folder if base.notebook else '.rebasely/kb'}/{FOLDERS[type_]}"
    existing = (posixpath.dirname(note.path) for note in base.notes)
    return next((each for each in existing if each.lower() == usual.lower()), usual)


def _next_number(base: Base) -> tuple[str, str]:
    """The next decision's number, and the start of its title in the style of the latest one."""
    latest = max((each for each in base.notes if each.number), key=lambda e: int(e.number), default=None)
    if not latest:
        return "0001", "0001 "
    number = str(int(latest.number) + 1).zfill(len(latest.number))
    return number, title_prefix(latest, number)


def _describes(tree: WorkTree, base: Base, request: NoteRequest) -> tuple[Pattern, ...]:
    component = base.components.get(request.component)
    if request.component and not component:
        hint = Vocabulary(base.components).hint(request.component, "Add it there first.")
        raise UsageError(f"`{request.component}` is not a component of system.yaml. {hint}")
    patterns = tuple(Pattern(each.strip(), 0) for each in request.describes)
    if request.type == "concept":
        patterns = patterns or (component.owns if component else ())
        if all(each.is_exclusion for each in patterns):
            raise UsageError('A concept says which code it describes. Add `--describes "src/part/**"`.')
    for pattern in (each for each in patterns if not each.is_exclusion):
        if not (paths := base.files.matching(pattern)):
            hint = base.files.unmatched_hint(pattern)
            raise UsageError(f"`{pattern.text}` matches no file, seen from {base.root}. {hint}")
        if pattern.symbol and (
            missing := find_missing(tree, pattern.glob, paths, pattern.symbol, BuildCache())
        ):
            raise UsageError(f"{missing.message}. {missing.hint('Name another, or the whole file.')}")
    return patterns


def _owner(tree: WorkTree, paths: list[str]) -> str:
    owners = (code_owner(tree, path) for path in paths)
    if owner := next(filter(None, owners), "") or (tree.git and tree.git.user_name()):
        return owner
    raise UsageError("Neither CODEOWNERS nor git names an owner for the note. Add `--owner NAME`.")


def _supersede(plan: EditPlan, base: Base, old: Note, successor: str) -> None:
    editor = YamlEditor(plan.read(base.root / old.path), is_frontmatter=True)
    statuses = dict.fromkeys(editor.texts(["status"]), "superseded")
    if not (editor.replace([(["status"], statuses)]) and editor.add(["superseded-by"], successor)):
        raise UsageError(
            f"{old.path}:{old.line_of('status')}: the frontmatter can't be edited. Give it a plain `status` "
            "line and no `superseded-by`, and run this again."
        )
    plan.write(base.root / old.path, editor.file)
