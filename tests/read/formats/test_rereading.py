"""Reading a base again with the cache of the last reading."""

import pytest

from mkdocs_rebasely._read.load import load
from mkdocs_rebasely._read.site.options import parse_options
from mkdocs_rebasely._repo.cache import BuildCache

FOLDERS = {"mage": "mage/decisions", "based": ".wiki/pages", "adr": "adr", "notes": "."}
OLD = "---\ntitle: [odd]\ntags: [x]\nstatus: accepted\n---\n# Old\n"
NEW = "# New\n\n## Relations\n\n- supersedes [Old](0001-old.md)\n"


def summary(knowledge):
    (base,) = knowledge.bases
    notes = [(n.id, n.route, n.group, n.effective_status, n.superseded_by, n.details) for n in base.notes]
    return notes, base.notebook.findings


@pytest.mark.parametrize("format", FOLDERS)
def test_what_other_files_said_of_a_note_does_not_stay_with_it(repo, format):
    options, cache = parse_options({"format": format}, repo.root), BuildCache()
    steps = [
        {"0001-old.md": OLD, "0002-new.md": NEW, "README.md": "# Read me\n"},
        {"0002-new.md": "# New\n", "index.md": "# Start\n"},
        {"0002-new.md": NEW, "overview.md": "# Overview\n"},
        {"0002-new.md": None, "index.md": None},
    ]
    seen = []
    for step in steps:
        repo.write({f"{FOLDERS[format]}/{name}": text for name, text in step.items()})
        cache.start_round()
        seen.append(summary(load(options, cache)))
        assert seen[-1] == summary(load(options))
    assert seen[0] != seen[1]
