"""The `mv` command, which renames a note, component, view or flow."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .._edit.plan import EditPlan
from .._edit.preview import Preview
from .._edit.rename.forbid import mend_rules
from .._edit.rename.named import Named, find_named, is_renamed_already, split_kind
from .._edit.rename.new_name import checked_name
from .._edit.rename.renamer import Renamer, rename_all
from .._edit.rename.translations import renamed_translations
from .._model.files import relative_path
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.scope import Scope
from .._model.slugs import note_addresses
from .._model.yaml_text import scalar
from .._pages.outline import Outline
from .._read.site.config import is_page
from .._repo.text import decode
from .._write.report import printable
from .editing import editing, refuse_to_hide_staleness
from .output import echo
from .settings import Settings


def run_move(settings: Settings, old_name: str, new_name: str) -> None:
    with editing(settings, Scope.NOTES, "mv", old_name, new_name) as (knowledge, plan):
        # A command may be killed between its last change and its exit.
        if is_renamed_already(old_name, new_name, knowledge):
            echo(printable(f"`{old_name}` has been renamed to `{new_name}` already."))
            return
        old = find_named(old_name, knowledge)
        is_path = Path(os.path.realpath(split_kind(old_name)[1])) == old.file
        new = checked_name(new_name, old, is_path=is_path)
        preview = Preview(knowledge.root, settings.project.options, settings.project.cache)
        renamers = [
            Renamer(plan, knowledge, named, name, _address(settings, knowledge, named))
            for named, name in ((old, new), *renamed_translations(old, new))
        ]
        files = settings.site.files() if settings.site else {}
        rename_all(renamers, preview, {uri: path for uri, path in files.items() if is_page(uri)})
        mend_rules(plan, settings.options.forbid, knowledge, old, new)
        refuse_to_hide_staleness(plan, knowledge)
    for line in (*_changes(plan), *_advice(settings, renamers)):
        echo(printable(line))
    for line in plan.left:
        echo(printable(line), err=True)


def _address(settings: Settings, knowledge: Knowledge, old: Named) -> str:
    """That of its page. A private note has none, and gets the one that it would have."""
    outline, subject = Outline(settings.project.public(knowledge), settings.options), old.subject
    if not isinstance(subject, Note):
        return outline.addresses[subject]
    for note, base in outline.knowledge.base_of.items():
        if (base.name, note.path) == (old.base.name, subject.path) and note in outline.addresses:
            return outline.addresses[note]
    return note_addresses(settings.options.prefix, old.base.name, subject.route)[0]


def _changes(plan: EditPlan) -> Iterator[str]:
    here = Path.cwd().resolve()
    for new, old in sorted(plan.moved.items()):
        yield f"Moved {relative_path(old, here)} to {relative_path(new, here)}"
    for path in plan.updated:
        yield f"Updated {relative_path(path, here)}"


def _advice(settings: Settings, renamers: list[Renamer]) -> Iterator[str]:
    # A redirect would publish the name of a private note.
    public = [
        one for one in renamers if not (isinstance(one.old.subject, Note) and one.old.subject.is_private)
    ]
    if public:
        yield from ("", "To keep the old address alive, install mkdocs-redirects and add this to mkdocs.yml:")
        yield from ("", "plugins:", "  - redirects:", "      redirect_maps:")
        yield from (f"        {scalar(one.address)}: {scalar(one.new_address)}" for one in public)
    if site := settings.site:
        name = re.compile(rf"(?<![\w-]){re.escape(renamers[0].old.name)}(?![\w-])")
        lines = enumerate(decode(site.file.read_bytes()).split("\n"), 1)
        if found := [
            f"{site.file.name}:{number}: {line.strip()}" for number, line in lines if name.search(line)
        ]:
            yield from ("", "These lines have the old name, and may need the new one:", *found)
