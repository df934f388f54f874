"""Mends the patterns and links of notes whose files git saw move."""

from collections.abc import Collection

from .._model.base import Base
from .._model.findings import Finding
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.resolver import moved_target
from .freshness import why_not_to_edit
from .links import retarget
from .plan import EditPlan
from .yaml_editor import YamlEditor


def fix_notes(plan: EditPlan, knowledge: Knowledge, base: Base, findings: Collection[Finding]) -> None:
    reported = {(each.rule, each.path) for each in findings}
    for note in (each for each in base.notes_with_index if not each.is_damaged):
        path = base.reported_path(note.path)
        described = note.describes if ("describes", path) in reported else ()
        patterns = {each.text: moved.text for each in described if (moved := base.moves.followed(each))}
        targets = knowledge.targets(note).items() if ("missing-file", path) in reported else ()
        links = {
            link: new for link, found in targets if not found and (new := moved_target(link, note, base))
        }
        if not (patterns or links):
            continue
        if not _has_only_moved(note, base) and (reason := why_not_to_edit(note, base)):
            plan.left.append(f"{path} was left alone, since an edit would mark it fresh. {reason}")
            continue
        file = plan.read(base.root / note.path)
        edits = {link: list(retarget(file, note.body, link, new)) for link, new in links.items()}
        editor = YamlEditor(
            file.edited(each for found in edits.values() for each in found), is_frontmatter=True
        )
        changed = {link.target: new for link, new in links.items() if edits[link]}
        if editor.replace([(["describes"], patterns)]):
            changed |= patterns
        plan.write(base.root / note.path, editor.file)
        plan.done += (f"{path}: `{old}` is now `{new}`." for old, new in changed.items())


def _has_only_moved(note: Note, base: Base) -> bool:
    """Whether a note is stale only because its code has a new path."""
    freshness = base.freshness(note)
    if not freshness or freshness.state != "stale":
        return False
    return all(each.is_only_moved for each in freshness.files if not each.minor_because)
