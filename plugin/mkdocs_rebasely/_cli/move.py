"""The `mv` command, which renames a note, component, view or flow."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .._edit.freshness import why_not_to_edit
from .._edit.named import find_named
from .._edit.new_name import checked_name
from .._edit.plan import EditPlan
from .._edit.rename import Renamer
from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._model.yaml_text import scalar
from .._pages.outline import Outline
from .._repo.text import decode
from .._write.report import printable
from .files import write_plan
from .output import echo
from .settings import Settings


def run_move(settings: Settings, old_name: str, new_name: str) -> int:
    knowledge, plan = settings.load(Scope.NOTES), EditPlan()
    old = find_named(old_name, knowledge)
    address = Outline(knowledge, settings.options).addresses[old.subject]
    renamer = Renamer(plan, knowledge, old, checked_name(new_name, old), address)
    renamer.rename()
    if refusals := list(_refusals(plan, knowledge)):
        for line in (*refusals, "No file was changed."):
            echo(printable(line), err=True)
        return 1
    write_plan(plan)
    for folder in {each.parent for each in plan.deleted}:
        with suppress(OSError):
            folder.rmdir()
    for line in (*_changes(plan), *_advice(settings, renamer)):
        echo(printable(line))
    return 0


def _refusals(plan: EditPlan, knowledge: Knowledge) -> Iterator[str]:
    touched = {*plan.changes, *plan.deleted}
    for note, base in knowledge.base_of.items():
        if (reason := why_not_to_edit(note, base)) and (base.root / note.path).resolve() in touched:
            yield f"{base.reported_path(note.path)} would be edited, and so be marked fresh. {reason}"


def _changes(plan: EditPlan) -> Iterator[str]:
    here = Path.cwd().resolve()
    written = sorted(path for path in plan.changes if path not in plan.before)
    for old, new in zip(sorted(plan.deleted), written, strict=True):
        yield f"Moved {relative_path(old, here)} to {relative_path(new, here)}"
    yield from (f"Updated {relative_path(path, here)}" for path in plan.changes if path in plan.before)


def _advice(settings: Settings, renamer: Renamer) -> Iterator[str]:
    yield from ("", "To keep the old address alive, install mkdocs-redirects and add this to mkdocs.yml:", "")
    yield from ("plugins:", "  - redirects:", "      redirect_maps:")
    yield f"        {scalar(renamer.address)}: {scalar(renamer.new_address)}"
    if site := settings.site:
        name = re.compile(rf"(?<![\w-]){re.escape(renamer.old.name)}(?![\w-])")
        lines = enumerate(decode(site.file.read_bytes()).split("\n"), 1)
        if found := [
            f"{site.file.name}:{number}: {line.strip()}" for number, line in lines if name.search(line)
        ]:
            yield from ("", "These lines have the old name, and may need the new one:", *found)
