"""The steps that the commands which edit notes or the map share: lock, load, plan, write."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .._edit.freshness import why_not_to_edit
from .._edit.plan import EditPlan, changed_meanwhile
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._read.formats import locate_bases
from .._repo.git import Git, is_repository, repository_top
from .._repo.text import MIB
from .._write.report import printable
from .files import write_files, writing
from .output import echo
from .settings import Settings


@contextmanager
def editing(settings: Settings, scope: Scope, *words: str) -> Iterator[tuple[Knowledge, EditPlan]]:
    """Gives the model and an empty plan, which is written unless the block raises.

    `words` are those of the command, by which it is known if it is killed and run again.
    """
    home, *others = _source_folders(settings)
    command = shlex.join(words).encode(errors="replace").decode()
    with writing(home, others, command):
        # The first load only names the files. The second finds their parses in the cache.
        files = _model_files(settings.load(Scope.NOTHING))
        plan = EditPlan(dict(_contents(files)))
        knowledge = settings.load(scope)
        if appeared := _model_files(knowledge) - files:
            raise changed_meanwhile(min(appeared))
        yield knowledge, plan
        _refuse_ignored(plan, knowledge)
        write_files(home, plan.changes(), command)


def refuse_to_hide_staleness(plan: EditPlan, knowledge: Knowledge) -> None:
    """Names the stale notes that the plan would edit, and if there are any, exits with 1."""
    touched = {*plan.written, *plan.deleted}
    refusals = [
        f"{base.reported_path(note.path)} would be edited, and so be marked fresh. {reason}"
        for note, base in knowledge.base_of.items()
        if (reason := why_not_to_edit(note, base)) and (base.root / note.path).resolve() in touched
    ]
    if refusals:
        for line in (*refusals, "No file was changed."):
            echo(printable(line), err=True)
        sys.exit(1)


def _refuse_ignored(plan: EditPlan, knowledge: Knowledge) -> None:
    """Raises `UsageError` for a new file that git would leave out, and that so would not be read."""
    tops = {base.top for base in knowledge.bases}
    for path in plan.written.keys() - plan.before.keys():
        # A base in a folder that git ignores as a whole is read without git.
        top = next((folder for folder in path.parents if folder in tops), None)
        if top and is_repository(top) and Git(top).ignores(path):
            raise UsageError(
                f"Git ignores {path}, so it would be lost. Choose another name, or mend .gitignore."
            )


def _source_folders(settings: Settings) -> list[Path]:
    """The root of each base, the folder of the site's own pages, and their repositories' tops."""
    folders = [base.root or settings.options.folder for base in locate_bases(settings.options)]
    folders = folders or [settings.options.folder]
    if settings.site:
        folders.append(settings.site.docs_dir)
    return [folder.resolve() for folder in (*folders, *filter(None, map(repository_top, folders)))]


def _model_files(knowledge: Knowledge) -> set[Path]:
    """The files of the notes and the maps.

    The checked pages are left out, since an edit to one of those verifies the text that it replaces.
    """
    files = {base.root / note.path for base in knowledge.bases for note in base.notes_with_index}
    for base in knowledge.bases:
        if architecture := base.architecture:
            files.add(base.root / architecture.path)
            files.update(base.root / view.path for view in architecture.views)
            files.update(base.root / flow.path for flow in architecture.flows)
    return files


def _contents(files: set[Path]) -> Iterator[tuple[Path, bytes]]:
    """The content of each file that can be opened and is not too large for the readers."""
    for path in files:
        with suppress(OSError):
            if path.stat().st_size <= 2 * MIB:
                yield path, path.read_bytes()
