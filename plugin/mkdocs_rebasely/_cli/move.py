"""The `mv` command, which renames a note, component, view or flow."""

import re
from collections.abc import Iterator
from pathlib import Path

from .._edit.named import find_named
from .._edit.new_name import checked_name
from .._edit.plan import EditPlan
from .._edit.rename import Renamer
from .._model.files import relative_path
from .._model.scope import Scope
from .._model.yaml_text import scalar
from .._pages.outline import Outline
from .._repo.text import decode
from .._write.report import printable
from .editing import editing, refuse_to_hide_staleness
from .output import echo
from .settings import Settings


def run_move(settings: Settings, old_name: str, new_name: str) -> None:
    with editing(settings, Scope.NOTES, "mv", old_name, new_name) as (knowledge, plan):
        old = find_named(old_name, knowledge)
        address = Outline(knowledge, settings.options).addresses[old.subject]
        renamer = Renamer(plan, knowledge, old, checked_name(new_name, old), address)
        renamer.rename()
        refuse_to_hide_staleness(plan, knowledge)
    for line in (*_changes(plan), *_advice(settings, renamer)):
        echo(printable(line))


def _changes(plan: EditPlan) -> Iterator[str]:
    here = Path.cwd().resolve()
    for new, old in sorted(plan.moved.items()):
        yield f"Moved {relative_path(old, here)} to {relative_path(new, here)}"
    for path in plan.updated:
        yield f"Updated {relative_path(path, here)}"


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
