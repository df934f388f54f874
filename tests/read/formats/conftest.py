from dataclasses import dataclass

import pytest

from mkdocs_rebasely._model.knowledge import Knowledge
from mkdocs_rebasely._model.notes import Note
from mkdocs_rebasely._project import Project
from mkdocs_rebasely._read.site.options import parse_options


@dataclass
class Reading:
    knowledge: Knowledge
    findings: tuple

    @property
    def base(self):
        return self.knowledge.bases[0]

    @property
    def notes(self):
        return {note.id: note for note in self.base.notes}

    @property
    def groups(self):
        """The ids in each list, by its title."""
        return {
            group.title: [note.id for note in self.base.notes if note.group == group.route]
            for group in self.base.notebook.groups
        }

    @property
    def successors(self):
        return {old.id: new.id for old, new in self.knowledge.successors.items()}

    @property
    def problems(self):
        """All but the findings that any small fixture has."""
        kept = (each for each in self.findings if each.rule not in ("orphan", "stub"))
        return [f"{each.path}:{each.line}: {each.severity}[{each.rule}]" for each in kept]

    def only(self, rule):
        (finding,) = (each for each in self.findings if each.rule == rule)
        return finding

    def links(self, id):
        """Where each link of a note leads: an id, a file's path, or None."""
        targets = self.knowledge.targets(self.notes[id]).values()
        return [each.id if isinstance(each, Note) else each and each.path for each in targets]


@pytest.fixture
def read(repo):
    """The public part of `repo`, or of another folder, and all its findings, under the plugin's options."""

    def read(start=None, **given):
        project = Project(parse_options(given, start or repo.root))
        knowledge = project.load()
        return Reading(project.public(knowledge), project.check(knowledge))

    return read
