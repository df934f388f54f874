"""Plans a new name for a note, component, view or flow, with every reference to it."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from ..._model.architecture import Component
from ..._model.base import Base
from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.nodes import Heading
from ..._model.notes import Note
from ..._model.slugs import slug
from ..._model.span import Span
from ..._read.history.reviews import review_folder
from ..numbered_titles import numbered_start, padded_like
from ..plan import EditPlan
from ..preview import Preview
from ..yaml_editor import Keys, Renamed, YamlEditor
from .claims import ClaimMender
from .link_holders import LinkMender
from .named import Named
from .new_name import NewName
from .page_paths import mend_page_paths
from .relink import Relinker


class Renamer(Struct, frozen=True):
    plan: EditPlan
    knowledge: Knowledge
    old: Named
    new: NewName
    address: str
    """That of its page, under the old name."""

    @property
    def new_address(self) -> str:
        if not isinstance(note := self.old.subject, Note) or self.new.file.parent == self.old.file.parent:
            return f"{posixpath.dirname(self.address)}/{slug(self.new.name)}.md"
        start = self.address.split("/")[: -len(note.id.split("/"))]
        return "/".join([*start, *map(slug, self.new.id.split("/"))]) + ".md"

    def rename_references(self, moved: Knowledge) -> None:
        """Updates every reference but the links. Raises `UsageError`.

        `moved` is the knowledge with the files under their new names.
        """
        subject = self.old.subject
        if isinstance(subject, Component):
            self._rename_component(self.old.base)
        elif checked := self.knowledge.checked:
            mend_page_paths(self.plan, checked, self.old.file, self.new.file)
        if isinstance(subject, Note):
            self._rename_note(subject, self.old.base, self._renamed_note(subject, moved))

    def _renamed_note(self, note: Note, moved: Knowledge) -> Note:
        """The note as it reads under its new name. Raises `UsageError` if that changes who may see it."""
        renamed = _notes_by_file(moved).get((self.old.base.name, self.new.file))
        if not renamed:
            raise UsageError(f"{self.new.file} would not be read as a note. Choose another name or folder.")
        if note.is_private and not renamed.is_private:
            raise UsageError(
                f"{self.old.file} is held back by its name or folder, and would be published as "
                f"`{renamed.id}`. Give it `private: true` first or, to publish it, move it by hand."
            )
        if renamed.is_private and not note.is_private:
            self.plan.left.append(
                f"`{renamed.id}` is no longer published, because of its new name or folder."
            )
        return renamed

    def _rename_note(self, note: Note, base: Base, renamed: Note) -> None:
        new_name = self.new.name
        if base.format.has_fixed_layout:
            self._replace(self.old.file, [(["id"], dict.fromkeys((note.id, *note.aliases), new_name))])
        if note.number or note.language:
            self._renumber(note.body.title)
        for other in {*self.knowledge.predecessors.get(note, ()), *self.knowledge.all_successors(note)}:
            if other.body.first_line > 1 and not other.is_damaged:
                self._rename_in_frontmatter(self.knowledge.base_of[other].root / other.path, note, renamed)
        ClaimMender(self.plan, self.knowledge, note, self.old.name, new_name, renamed.number).mend()
        folder = base.root / review_folder(renamed.id)
        for review in base.history.reviews.get(note.path, ()):
            self.plan.move(base.root / review.path, folder / posixpath.basename(review.path))

    def _rename_in_frontmatter(self, path: Path, note: Note, renamed: Note) -> None:
        """Follows a note in the keys of supersession. A value that is a link has been mended already."""
        ids = {note.id: renamed.id, self.old.name: self.new.name}
        name = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, ids))})(?![\w-])")
        editor = YamlEditor(self.plan.read(path), is_frontmatter=True)
        original = YamlEditor(self.plan.original(path), is_frontmatter=True)
        for key in ("superseded-by", "supersedes", "status"):
            unedited = set(original.texts([key])) & set(editor.texts([key]))
            texts = {text: name.sub(lambda found: ids[found[0]], text) for text in unedited}
            if changed := {text: new for text, new in texts.items() if new != text}:
                self._replace(path, [([key], changed)])

    def _renumber(self, title: Heading | None) -> None:
        """Gives the title the number that the new name has."""
        old, number = (re.match(r"\D{0,5}([0-9]{1,9})", name) for name in (self.old.name, self.new.name))
        if not (old and number and title) or int(number[1]) == int(old[1]):
            return
        file, line = self.plan.read(self.old.file), title.span.line
        if found := numbered_start(file.lines[line - 1].lstrip("# "), old[1]):
            column = file.lines[line - 1].index(found[0]) + found.start("number")
            span = Span(line, column, line, column + len(found["number"]))
            self.plan.write(self.old.file, file.edited([(span, padded_like(found["number"], number[1]))]))

    def _rename_component(self, base: Base) -> None:
        assert base.architecture
        old, new = self.old.name, {self.old.name: self.new.name}
        callers = [("components", edge.source, "talks_to") for edge in base.architecture.incoming(old)]
        places = [(keys, new) for way in callers for keys in (way, (*way, "to"))]
        self._replace(self.old.file, places, (("components", old), self.new.name))
        for view in (view for view in base.architecture.views if old in view.components):
            self._replace(base.root / view.path, [(["components"], new)])
        for flow in base.architecture.flows:
            if old in flow.participants and old not in flow.actors:
                self._replace(base.root / flow.path, [(["steps", "from"], new), (["steps", "to"], new)])
        for note in (note for note in base.notes if note.component == old):
            self._replace(base.root / note.path, [(["component"], new)])

    def _replace(
        self, path: Path, changes: Iterable[tuple[Keys, Mapping[str, str]]], key: Renamed | None = None
    ) -> None:
        editor = YamlEditor(self.plan.read(path), is_frontmatter=not path.suffix.lower().startswith(".y"))
        if not editor.replace(changes, key):
            raise UsageError(
                f"{path} can't be edited without changing more than the name. If a YAML alias shares "
                f"`{self.old.name}` with another value, write the two out, and run this again."
            )
        self.plan.write(path, editor.file)


def rename_all(renamers: Sequence[Renamer], preview: Preview, site_pages: dict[str, Path]) -> None:
    """Plans the moves, and the edits to every link and reference. Raises `UsageError`.

    `site_pages` has the site's own pages, by their paths within `docs_dir`.
    """
    plan, knowledge, trial = renamers[0].plan, renamers[0].knowledge, EditPlan()
    new_files = {one.old.file: one.new.file for one in renamers if one.old.kind != "component"}
    for old, new in new_files.items():
        trial.move(old, new)
    moved = preview.after(trial) if new_files else knowledge
    # Links are edited by the spans that they were read with, so they come first.
    relinkers = [
        Relinker(knowledge, moved, one.old, one.new, (one.address, one.new_address)) for one in renamers
    ]
    LinkMender(plan, relinkers).mend(site_pages)
    _report_lone_translations(plan, knowledge, moved)
    for renamer in renamers:
        renamer.rename_references(moved)
    for old, new in new_files.items():
        plan.move(old, new)
    if new_files and knowledge.successors:
        _refuse_broken_chain(knowledge, preview.after(plan), new_files)


def _report_lone_translations(plan: EditPlan, knowledge: Knowledge, moved: Knowledge) -> None:
    """Names those that lose their original. Raises `UsageError` if one would then be published."""
    after = _notes_by_file(moved)
    for (base_name, file), note in _notes_by_file(knowledge).items():
        if not note.language or not (later := after.get((base_name, file))):
            continue
        if note.is_private and not later.is_private:
            raise UsageError(
                f"{file} is held back as a translation, and would be published without its original. "
                "Give it `private: true` first."
            )
        if not later.language:
            plan.left.append(f"Move `{note.id}` too, or it counts as a record of its own.")


def _refuse_broken_chain(before: Knowledge, after: Knowledge, new_files: Mapping[Path, Path]) -> None:
    """Raises `UsageError` if a note would have other successors than it has."""
    chains = _successors(after)
    for file, (note, successors) in _successors(before).items():
        _, later = chains.get(new_files.get(file, file), (note, []))
        if later != [new_files.get(successor, successor) for successor in successors]:
            raise UsageError(
                f"{file}:{note.line_of('superseded-by')}: it would lose its successor. "
                "Make the two records name each other by links, and run this again."
            )


def _notes_by_file(knowledge: Knowledge) -> dict[tuple[str, Path], Note]:
    return {(base.name, base.root / note.path): note for note, base in knowledge.base_of.items()}


def _successors(knowledge: Knowledge) -> dict[Path, tuple[Note, list[Path]]]:
    """Each superseded note with the files of its successors, by its own file."""

    def file(note: Note) -> Path:
        return knowledge.base_of[note].root / note.path

    return {
        file(note): (note, list(map(file, knowledge.all_successors(note)))) for note in knowledge.successors
    }
