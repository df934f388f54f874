"""The `new` command, which starts a note, a view or a flow."""

from pathlib import Path

from msgspec.structs import replace

from .._edit.new.diagram import plan_diagram
from .._edit.new.note import NoteRequest, plan_note
from .._edit.new.record import plan_record
from .._edit.new.supersede import refuse_misread, supersede
from .._edit.plan import EditPlan
from .._edit.preview import Preview
from .._model.base import Base
from .._model.files import relative_path
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.scope import Scope
from .._model.suggestions import Vocabulary
from .._read.formats.adr_discovery import NUMBERED_NAME
from .._write.report import printable
from .editing import editing, refuse_to_hide_staleness
from .output import echo
from .settings import Settings


def run_new(settings: Settings, request: NoteRequest, base_name: str, supersedes: str) -> None:
    """Prints only the path on standard output, so that a shell can pass it to an editor."""
    with editing(settings, Scope.NOTES, "new", request.type, request.title) as (knowledge, plan):
        path = _plan(plan, settings, knowledge, request, base_name, supersedes)
        refuse_to_hide_staleness(plan, knowledge)
    here = Path.cwd().resolve()
    for edited in plan.updated:
        echo(printable(f"Updated {relative_path(edited, here)}"), err=True)
    echo(printable(relative_path(path, here)))


def _plan(
    plan: EditPlan,
    settings: Settings,
    knowledge: Knowledge,
    request: NoteRequest,
    base_name: str,
    supersedes: str,
) -> Path:
    if not knowledge.bases:
        raise UsageError("There is no knowledge base to add to. Run `mkdocs-rebasely init` to start one.")
    base = _choose_base(knowledge, base_name)
    if supersedes:
        old = _decision_to_supersede(knowledge, base, request, supersedes)
        request, base = replace(request, supersedes=old), base if base_name else knowledge.base_of[old]
        _refuse_other_format(knowledge.base_of[old])
    if not base:
        names = ", ".join(other.name for other in knowledge.bases)
        raise UsageError(f"The site has several bases: {names}. Name one with `--in`.")
    if request.type in ("flow", "view"):
        if not base.format.has_fixed_layout:
            raise UsageError(f"The `{base.format.name}` format has no {request.type}s. Only .rebasely/ has.")
        return base.root / plan_diagram(plan, base, request)
    _refuse_other_format(base)
    planner = plan_note if base.format.has_fixed_layout else plan_record
    path = planner(plan, knowledge, base, request)
    preview = Preview(knowledge.root, settings.project.options, settings.project.cache)
    new = _read_back(preview.after(plan), base, path, request)
    if replaced := request.supersedes:
        supersede(plan, knowledge.base_of[replaced], replaced, base, new)
        refuse_misread(preview.after(plan), knowledge.base_of[replaced], replaced, base.root / path)
    return base.root / path


def _refuse_other_format(base: Base) -> None:
    if not (base.format.has_fixed_layout or base.format.has_only_decisions):
        raise UsageError(f"`new` can't write a note in the `{base.format.name}` format. Use its own tool.")


def _read_back(after: Knowledge, base: Base, path: str, request: NoteRequest) -> Note:
    """The new note as it will be read. Raises `UsageError` if that is not as it was meant."""
    notes = (note for note, later in after.base_of.items() if (later.name, note.path) == (base.name, path))
    if not (note := next(notes, None)):
        raise UsageError(f"{base.root / path} would not be read as a note. Choose another title.")
    if request.type == "decision" and note.status != request.status:
        raise UsageError(
            f"{base.root / path} would not read as {request.status}. Give the latest record a plain line "
            "such as `Status: Accepted`, take any status out of `_template.md`, and run this again."
        )
    return note


def _choose_base(knowledge: Knowledge, name: str) -> Base | None:
    """The base with the name, else the only one, else the one that the current folder lies deepest in."""
    by_name = {base.name: base for base in knowledge.bases}
    if name and name not in by_name:
        hint = Vocabulary(by_name).hint(name, "`--in` takes a name from `bases` in mkdocs.yml.")
        raise UsageError(f"There is no base called `{name}`. {hint}")
    if name or len(by_name) == 1:
        return by_name.get(name, knowledge.bases[0])
    here = Path.cwd().resolve()
    for folder in (here, *here.parents):
        own = [
            base for base in by_name.values() if base.notebook and base.root / base.notebook.folder == folder
        ]
        if found := own or [base for base in by_name.values() if base.root == folder]:
            return found[0] if len(found) == 1 else None
    return None


def _decision_to_supersede(knowledge: Knowledge, base: Base | None, request: NoteRequest, name: str) -> Note:
    if request.type != "decision":
        raise UsageError("Only a decision can supersede another. Run `new decision`.")
    notes = base.notes if base else knowledge.base_of
    decisions = [note for note in notes if note.type == "decision"]
    number = NUMBERED_NAME.fullmatch(name.strip().removeprefix("#"))
    numbered = [note for note in decisions if number and note.number and int(note.number) == int(number[1])]
    old = numbered[0] if len(numbered) == 1 else knowledge.resolver.note(name, base) or knowledge.find(name)
    if not old or old.type != "decision":
        hint = Vocabulary(note.id for note in decisions).hint(name, "`kb list` gives the ids.")
        raise UsageError(f"`{name}` names no single decision. {hint}")
    if old.is_damaged:
        raise UsageError(f"`{old.id}` can't be read in full. Mend what `check` reports in {old.path}.")
    if old.is_superseded:
        end = knowledge.chain_ends.get(old)
        advice = f"Supersede `{end.id}`, which took its place." if end else "Name the decision in force."
        raise UsageError(f"`{old.id}` is superseded already. {advice}")
    return old
